// Making a pasted blueprint's names and references fit the blueprint that it goes into.

import type { Catalog, NodeType } from "../catalog";
import type { Draft } from "../text/draft";
import { asDict, at, children, type Path, same, type Value } from "../text/value";
import { withCopied } from "./copies";
import { mentionsIn, removeMentions, renameOwner } from "./mentions";
import { linksOf, ownersIn, pathOf, propertiesPath, referencesIn } from "./references";
import { unlink } from "./requirements";
import { type Section, sectionPath, syntaxOf } from "./syntax";
import { declarationsFor, type Use, usesIn } from "./uses";

const longestStem = 42;

/** The next name in a series: web gives web-2, and so does web-1. */
export function freeName(wanted: string, taken: (name: string) => boolean, joint = "-"): string {
  const stem = [...wanted.replace(new RegExp(`${joint}\\d{1,3}$`), "")].slice(0, longestStem).join("");
  let number = 2;
  while (taken(`${stem}${joint}${number}`)) number++;
  return `${stem}${joint}${number}`;
}

export const typeOf = (catalog: Catalog, entry: Value | undefined) => catalog.get(String(at(entry, ["type"])));

export interface Dropped {
  /** The index of the node among `ownersIn`, or -1 where the name stood in no link. */
  owner: number;
  target: string;
  property?: string;
}

/** Removes the links that lead out of the clip to nothing, or to a namesake that does not fit. */
export function dropDangling(clip: Draft, into: Value, catalog: Catalog): Dropped[] {
  const { standard } = syntaxOf(into);
  const known = (root: Value, name: string) =>
    at(root, pathOf(root, name)) ?? at(root, pathOf(root, { name, policy: true, group: true }));
  // A standard requirement may name a type in place of a node.
  const isType = (name: string) => standard && (catalog.get(name) ?? clip.get(["node_types", name])) !== undefined;
  const dangles = ({ target }: { target: string }) =>
    !known(clip.value, target) && !known(into, target) && !isType(target);
  const outputs = sectionPath(into, "outputs");
  for (const [name, output] of children(clip.get(outputs))) {
    if (referencesIn(clip.value, output).some(dangles)) clip.delete([...outputs, name]);
  }
  const dropped = ownersIn(clip.value).flatMap((owner, index) => {
    const typeName = (root: Value, name: string) => String(withCopied(root, name).type);
    const source = owner.policy
      ? String(clip.get([...pathOf(clip.value, owner), "type"]))
      : typeName(clip.value, owner.name);
    const dangling = linksOf(clip.value, owner).filter(({ target, property }) => {
      if (known(clip.value, target) || isType(target)) return false;
      const link = catalog.get(source)?.links.find((one) => one.property === property);
      return !known(into, target) || (link !== undefined && !catalog.fulfils(link, source, typeName(into, target)));
    });
    for (const link of dangling) unlink({ draft: clip, catalog }, owner, link);
    return dangling.map((link) => ({ owner: index, ...link }));
  });
  const others = standard ? mentionsIn(clip.value).filter(dangles) : [];
  removeMentions(clip, others);
  return [...dropped, ...others.map(({ target }) => ({ owner: -1, target }))];
}

/** The places that a type's starter makes from the node's name, with what it has there. */
function namedPlaces(value: Value | undefined, path: Path = []): [Path, string][] {
  if (typeof value === "string") return value.includes("{{name}}") ? [[path, value]] : [];
  return children(value).flatMap(([step, child]) => namedPlaces(child, [...path, step]));
}

const ownNamePaths: Path[] = [["name"], ["k8sManifest", "metadata", "name"]];

/** Gives a copy another name of its own in the cloud or the cluster, where it would clash with the original's. */
function renameResource(clip: Draft, name: string, oldName: string, type: NodeType, peers: readonly Value[]): void {
  const properties = propertiesPath(clip.value, name);
  for (const path of ownNamePaths) {
    const own = clip.get([...properties, ...path]);
    const taken = new Set(peers.map((peer) => at(peer, ["properties", ...path])));
    if (typeof own !== "string" || !taken.has(own)) continue;
    const fresh = own === oldName && !taken.has(name) ? name : freeName(own, (other) => taken.has(other));
    clip.set([...properties, ...path], fresh);
    // Labels and selectors that were made from the name go with it, or two workloads would share their pods.
    for (const [place, pattern] of namedPlaces(type.starter)) {
      const follows = clip.get([...properties, ...place]) === pattern.replaceAll("{{name}}", own);
      if (follows) clip.set([...properties, ...place], pattern.replaceAll("{{name}}", fresh));
    }
  }
}

/** Renames the nodes and policies whose names are taken. It gives their new names, in the order of `ownersIn`. */
export function renameClashing(clip: Draft, into: Value, catalog: Catalog): string[] {
  const present = Object.values(asDict(at(into, sectionPath(into, "node_templates"))));
  return ownersIn(clip.value).map((owner) => {
    const isIn = (root: Value, name: string) => at(root, pathOf(root, { ...owner, name })) !== undefined;
    const name = isIn(into, owner.name)
      ? freeName(owner.name, (n) => isIn(into, n) || isIn(clip.value, n))
      : owner.name;
    if (name !== owner.name) renameOwner(clip, owner, name);
    if (owner.policy) return name;
    const type = typeOf(catalog, clip.get(pathOf(clip.value, name)));
    const peers = present.filter((peer) => typeOf(catalog, peer) === type);
    if (type) renameResource(clip, name, owner.name, type, peers);
    return name;
  });
}

/** The declarations to bring along. One that is there already is shared; a different one of that name is not. */
export function remapDeclarations(clip: Draft, into: Value): (Use & { as: string })[] {
  const pathsIn = (section: Section) => {
    const path = sectionPath(into, section);
    return children(clip.get(path)).map(([key]) => [...path, key]);
  };
  const users = () => [
    ...ownersIn(clip.value).map((owner) => pathOf(clip.value, owner)),
    ...(["outputs", "conditions", "relationship_templates"] as const).flatMap(pathsIn),
  ];
  const entries = users().flatMap((path) => (path[0] === "conditions" ? [] : [clip.get(path)]));
  return declarationsFor(clip.value, entries).flatMap((use) => {
    const { section, name } = use;
    const declared = (key: string) => [...sectionPath(into, section), key];
    const there = (key: string) => at(into, declared(key));
    if (there(name) === undefined) return { ...use, as: name };
    const isTwin = (key: string) => same(there(key), clip.get(declared(name)));
    if (isTwin(name)) return [];
    const as = freeName(
      name,
      (key) => clip.get(declared(key)) !== undefined || (there(key) !== undefined && !isTwin(key)),
      "_",
    );
    for (const path of users()) {
      for (const other of usesIn(clip.value, clip.get(path))) {
        if (other.section === section && other.name === name) clip.set([...path, ...other.namePath], as);
      }
    }
    clip.rename(declared(name), as);
    return there(as) === undefined ? { ...use, as } : [];
  });
}

// Making a pasted blueprint's names and references fit the blueprint that it goes into.
import { accepts, type Catalog, type NodeType } from "../catalog";
import type { Draft } from "../text/draft";
import { asDict, at, children, type Path, same, type Value } from "../text/value";
import { linksOf, ownersIn, pathOf, propertiesPath, referencesIn, removeLink, renameNode } from "./references";
import { type Section, sectionPath } from "./syntax";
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
  /** The index of the node among `ownersIn`. */
  owner: number;
  target: string;
  property?: string;
}

/** Removes the links that lead out of the clip to nothing, or to a namesake that does not fit. */
export function dropDangling(clip: Draft, into: Value, catalog: Catalog): Dropped[] {
  const known = (root: Value, name: string) => at(root, pathOf(root, name));
  const outputs = sectionPath(into, "outputs");
  for (const [name, output] of children(clip.get(outputs))) {
    const dangles = referencesIn(clip.value, output).some(
      ({ target }) => !known(clip.value, target) && !known(into, target),
    );
    if (dangles) clip.delete([...outputs, name]);
  }
  return ownersIn(clip.value).flatMap((owner, index) => {
    const type = typeOf(catalog, clip.get(pathOf(clip.value, owner)));
    const dangling = linksOf(clip.value, owner).filter(({ target, property }) => {
      if (known(clip.value, target)) return false;
      const [there, link] = [known(into, target), type?.links.find((one) => one.property === property)];
      return !there || (link !== undefined && !accepts(link, String(at(there, ["type"]))));
    });
    for (const link of dangling) removeLink(clip, owner, link);
    return dangling.map((link) => ({ owner: index, ...link }));
  });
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
    if (owner.policy) {
      clip.rename(pathOf(clip.value, owner), name);
      return name;
    }
    if (name !== owner.name) renameNode(clip, owner.name, name);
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

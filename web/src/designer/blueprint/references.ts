// Finding, writing and removing the places where a blueprint names a node.

import { dotted, type LinkType } from "../catalog";
import type { Draft } from "../text/draft";
import { asDict, asList, at, children, isDict, isList, type Path, type Value } from "../text/value";
import { requirerOf } from "./copies";
import { callOf, callTo, type Section, sectionPath, syntaxOf } from "./syntax";

/** A node, a policy, or a group, which counts as a policy. They may share a name; a bare name is a node's. */
export type Owner = string | Named;
export type Named = { name: string; policy?: boolean; group?: boolean };

const nameOf = (owner: Owner) => (typeof owner === "string" ? owner : owner.name);
const isPolicy = (owner: Owner) => typeof owner !== "string" && owner.policy === true;
const isGroup = (owner: Owner) => typeof owner !== "string" && owner.group === true;
export const sectionOf = (owner: Owner): Section =>
  isGroup(owner) ? "groups" : isPolicy(owner) ? "policies" : "node_templates";

/** Where a node or a policy is written, or would be added. */
export function pathOf(root: Value, owner: Owner): Path {
  const [section, name] = [sectionPath(root, sectionOf(owner)), nameOf(owner)];
  if (sectionOf(owner) !== "policies" || !syntaxOf(root).listsPolicies || isDict(at(root, section)))
    return [...section, name];
  const items = asList(at(root, section));
  const index = items.findIndex((item) => at(item, [name]) !== undefined);
  return [...section, index < 0 ? items.length : index, name];
}

export const propertiesPath = (root: Value, owner: Owner): Path => [...pathOf(root, owner), "properties"];
export const requirementsPath = (root: Value, owner: Owner): Path => [...pathOf(root, owner), "requirements"];
export const targetsPath = (root: Value, owner: Owner): Path => [
  ...pathOf(root, owner),
  isGroup(owner) ? "members" : "targets",
];

/** The key of a requirement that only orders two nodes. */
export const dependency = "dependency";

export interface Reference {
  /** The name of the node or input. */
  target: string;
  /** Where the name is written. */
  namePath: Path;
  /** Where the outermost call around it stands. */
  callPath: Path;
}

/** Every call of the given functions inside a value. */
export function referencesIn(
  root: Value,
  value: Value | undefined,
  functions = syntaxOf(root).nodeFunctions,
): Reference[] {
  const found: Reference[] = [];
  const keywords = functions.includes("get_input") ? [] : syntaxOf(root).keywords;
  const visit = (item: Value | undefined, path: Path, outer?: Path): void => {
    const call = callOf(root, item);
    if (call && functions.includes(call.name)) {
      const namePath = isList(call.argument) ? [call.key, 0] : [call.key];
      const target = String(at(item, namePath));
      if (!keywords.includes(target)) found.push({ target, namePath: [...path, ...namePath], callPath: outer ?? path });
    }
    for (const [step, child] of children(item)) visit(child, [...path, step], outer ?? (call && path));
  };
  visit(value, []);
  return found;
}

export interface Requirement {
  index: number;
  key: string;
  /** Where its value stands, in the short form or the long. */
  path: Path;
  /** It is empty when nothing is named. In a standard blueprint it may be a type. */
  target: string;
  namePath: Path;
}

export function requirementsOf(root: Value, owner: Owner): Requirement[] {
  return asList(at(root, requirementsPath(root, owner))).flatMap((item, index) =>
    Object.entries(asDict(item)).map(([key, body]) => {
      const path = [...requirementsPath(root, owner), index, key];
      const namePath = [...path, ...(isDict(body) ? ["node"] : [])];
      // One of a node's several representations is [name, index].
      if (isList(at(root, namePath))) namePath.push(0);
      return { index, key, path, target: String(at(root, namePath) ?? ""), namePath };
    }),
  );
}

/** A node's need of another. A plain dependency has no property, nor has a policy's link to a target. */
export interface Link {
  target: string;
  property?: string;
}

export function propertyLinksOf(root: Value, owner: Owner): Link[] {
  return referencesIn(root, at(root, propertiesPath(root, owner))).map(({ target, callPath }) => ({
    target,
    property: dotted(callPath),
  }));
}

export function sameLink(a: Link, b: Link): boolean {
  return a.target === b.target && a.property === b.property;
}

export function linksOf(root: Value, owner: Owner): Link[] {
  const required = requirementsOf(root, isPolicy(owner) ? owner : requirerOf(root, nameOf(owner)))
    .filter(({ target }) => target)
    .map(({ key, target }) => (key === dependency ? { target } : { target, property: key }));
  const targets = isPolicy(owner)
    ? asList(at(root, targetsPath(root, owner))).map((name) => ({ target: String(name) }))
    : [];
  return [...propertyLinksOf(root, owner), ...required, ...targets].filter(
    (link, index, all) => all.findIndex((other) => sameLink(link, other)) === index,
  );
}

// In AOS a requirement repeats a reference. A standard one stands alone, and is for requirements.ts to write.
export function addRequirement(draft: Draft, owner: Owner, { target, property = dependency }: Link): void {
  if (isPolicy(owner)) {
    // A policy has targets in place of requirements.
    const targets = draft.get(targetsPath(draft.value, owner));
    if (property !== dependency || asList(targets).some((name) => String(name) === target)) return;
    if (isList(targets)) draft.append(targetsPath(draft.value, owner), target);
    else draft.set(targetsPath(draft.value, owner), [target], ["metadata"]);
    return;
  }
  if (!syntaxOf(draft.value).mirrorsReferences) return;
  if (requirementsOf(draft.value, owner).some((has) => has.key === property && has.target === target)) return;
  if (!isList(draft.get(requirementsPath(draft.value, owner))))
    draft.set(requirementsPath(draft.value, owner), [], ["metadata"]);
  draft.append(requirementsPath(draft.value, owner), { [property]: { node: target } });
}

export function removeRequirement(draft: Draft, owner: Owner, { target, property = dependency }: Link): void {
  if (isPolicy(owner) && property === dependency) {
    for (const [index, name] of children(draft.get(targetsPath(draft.value, owner))).toReversed()) {
      if (String(name) === target) draft.delete([...targetsPath(draft.value, owner), index]);
    }
  }
  if (!syntaxOf(draft.value).mirrorsReferences) return;
  for (const { index, key, target: named } of requirementsOf(draft.value, owner).toReversed()) {
    if (key === property && named === target)
      prune(draft, [...requirementsPath(draft.value, owner), index, key], pathOf(draft.value, owner));
  }
}

/** Deletes a value, and then each map or list below `keep` that this leaves empty, but for a section with comments. */
export function prune(draft: Draft, path: Path, keep: Path): void {
  draft.delete(path);
  const parent = path.slice(0, -1);
  if (parent.length <= keep.length || children(draft.get(parent)).length > 0) return;
  const isSection = parent.length <= syntaxOf(draft.value).body.length + 1;
  if (!isSection || !draft.hadCommentAmong(parent)) prune(draft, parent, keep);
}

/** Where a link's references stand in a node's properties, in order. */
export function callPathsOf(root: Value, owner: Owner, link: Link): Path[] {
  const paths = referencesIn(root, at(root, propertiesPath(root, owner)))
    .filter(({ target, callPath }) => target === link.target && dotted(callPath) === link.property)
    .map(({ callPath }) => [...propertiesPath(root, owner), ...callPath]);
  // One call may name the node twice.
  return paths.filter((path, index) => path.join() !== paths[index - 1]?.join());
}

export function removeLink(draft: Draft, owner: Owner, link: Link): void {
  for (const path of callPathsOf(draft.value, owner, link).toReversed())
    prune(draft, path, propertiesPath(draft.value, owner));
  removeRequirement(draft, owner, link);
}

export function referenceTo(root: Value, target: string, link: LinkType): Value {
  if (!link.attribute && syntaxOf(root).functions.includes("get_reference")) return { get_reference: target };
  return callTo(root, "get_attribute", [target, link.attribute || link.referenced || "refID"]);
}

function isUnset(value: Value | undefined): boolean {
  return value === undefined || value === null || value === "" || value === "unset";
}

/** Where a link's next reference goes. In a list that is the first item which lacks one, else a new item. */
export function slotFor(root: Value, owner: Owner, link: LinkType): { path: Path; free: boolean } {
  const steps = link.slot.replaceAll("[]", ".[]").split(".");
  const path = [...propertiesPath(root, owner)];
  for (const [position, step] of steps.entries()) {
    const here = at(root, path);
    // A function that stands for a whole list or object cannot be added to.
    if (callOf(root, here)) return { path, free: false };
    const vacant = asList(here).findIndex(
      (item) => !callOf(root, item) && isUnset(at(item, steps.slice(position + 1))),
    );
    const index = vacant >= 0 ? vacant : asList(here).length;
    path.push(step === "[]" ? index : step);
  }
  return { path, free: isUnset(at(root, path)) };
}

/** Makes a property refer to a node, in place of `replaced` if it refers to that, and keeps the requirements in step. */
export function writeLink(draft: Draft, owner: Owner, link: LinkType, target: string, replaced?: string): void {
  const { property } = link;
  if (!syntaxOf(draft.value).mirrorsReferences) {
    // There a requirement may stand for the reference, or beside it.
    const isReplaced = (one: Requirement) =>
      one.key === property && (one.target === replaced || !link.slot.includes("[]"));
    const stated = requirementsOf(draft.value, owner).find(isReplaced);
    if (stated) draft.set(stated.namePath, target);
    if (stated && callPathsOf(draft.value, owner, { target: stated.target, property }).length === 0) return;
  }
  if (callPathsOf(draft.value, owner, { target, property }).length > 0) {
    if (replaced && replaced !== target) removeLink(draft, owner, { target: replaced, property });
    addRequirement(draft, owner, { target, property });
    return;
  }
  const [held] = replaced ? callPathsOf(draft.value, owner, { target: replaced, property }) : [];
  let path = held ?? slotFor(draft.value, owner, link).path;
  const blocked = !held && dotted(path.slice(propertiesPath(draft.value, owner).length)) !== property;
  if (blocked || (!held && link.slot.endsWith("[]") && typeof path.at(-1) !== "number")) {
    setProperty(draft, owner, path, null, [link]);
    path = slotFor(draft.value, owner, link).path;
  }
  setProperty(draft, owner, path, referenceTo(draft.value, target, link), [link]);
  completeItem(draft, path.slice(0, path.findLastIndex((step) => typeof step === "number") + 1), link, target);
}

function completeItem(draft: Draft, item: Path, link: LinkType, target: string): void {
  for (const [key, value] of children(link.item)) {
    const filled = typeof value === "string" ? value.replaceAll("{{name}}", target) : value;
    if (isUnset(draft.get([...item, key]))) draft.set([...item, key], filled);
  }
  const steps = (path: string) => path.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  for (const [to, from] of Object.entries(link.copy ?? {})) {
    const value = draft.get([...propertiesPath(draft.value, target), ...steps(from)]);
    if (value !== undefined) draft.set([...item, ...steps(to)], value);
  }
}

/** Sets or, given undefined, removes what stands at a path in a node's properties. Requirements follow the references. */
export function setProperty(
  draft: Draft,
  owner: Owner,
  path: Path,
  value: Value | undefined,
  linkTypes: readonly LinkType[],
): void {
  const before = propertyLinksOf(draft.value, owner);
  if (value === undefined) {
    // An item that loses its last field stays, so that the form being filled in does not vanish.
    const item = path.findLastIndex((step, index) => typeof step === "number" && index < path.length - 1);
    prune(draft, path, item < 0 ? propertiesPath(draft.value, owner) : path.slice(0, item + 1));
  } else {
    if (!isDict(draft.get(propertiesPath(draft.value, owner))))
      draft.set(propertiesPath(draft.value, owner), {}, ["requirements", "metadata"]);
    draft.set(path, value);
  }
  if (!syntaxOf(draft.value).mirrorsReferences) return;
  const after = propertyLinksOf(draft.value, owner);
  const added = after.filter((link) => !before.some((old) => sameLink(link, old)));
  for (const link of before.filter((old) => !after.some((link) => sameLink(link, old)))) {
    const heir = added.find(({ property }) => property === link.property);
    const stated = requirementsOf(draft.value, owner).find((r) => r.key === link.property && r.target === link.target);
    if (heir && stated) draft.set(stated.namePath, heir.target);
    else removeRequirement(draft, owner, link);
  }
  for (const link of added) {
    if (linkTypes.some(({ property }) => property === link.property)) addRequirement(draft, owner, link);
  }
}

export function nodeNames(root: Value): string[] {
  return Object.keys(asDict(at(root, sectionPath(root, "node_templates"))));
}

/** Every node, then every group, then every policy. */
export function ownersIn(root: Value): Named[] {
  const grouped = syntaxOf(root).sections.includes("groups") ? at(root, sectionPath(root, "groups")) : undefined;
  const groups = Object.keys(asDict(grouped)).map((name) => ({ name, policy: true, group: true }));
  const written = at(root, sectionPath(root, "policies"));
  const maps = syntaxOf(root).listsPolicies && isList(written) ? written : [written];
  const policies = maps.flatMap((map) => Object.keys(asDict(map))).map((name) => ({ name, policy: true }));
  return [...nodeNames(root).map((name) => ({ name })), ...groups, ...policies];
}

/** The places in policies, and in the layout's copy of them, that list a node as a target. */
function targetPaths(root: Value, name: string): Path[] {
  const lists = [
    ...ownersIn(root).flatMap((owner) => (owner.policy ? [targetsPath(root, owner)] : [])),
    ...children(at(root, ["metadata", "relationships"])).map(([id]) => [
      "metadata",
      "relationships",
      id,
      "references",
      "targets",
    ]),
  ];
  return lists.flatMap((list) =>
    asList(at(root, list)).flatMap((target, index) => (String(target) === name ? [[...list, index]] : [])),
  );
}

/** Renames a node and everything that names it. */
export function renameNode(draft: Draft, from: string, to: string): void {
  const named = [
    ...referencesIn(draft.value, draft.value),
    ...nodeNames(draft.value).flatMap((name) => requirementsOf(draft.value, name)),
  ];
  for (const { target, namePath } of named) if (target === from) draft.set(namePath, to);
  for (const path of targetPaths(draft.value, from)) draft.set(path, to);
  draft.rename(pathOf(draft.value, from), to);
}

/** Deletes nodes, the links to them, and the outputs and policy targets that name them. */
export function deleteNodes(draft: Draft, names: ReadonlySet<string>): void {
  for (const name of names) draft.delete(pathOf(draft.value, name));
  for (const owner of ownersIn(draft.value)) {
    for (const link of linksOf(draft.value, owner)) if (names.has(link.target)) removeLink(draft, owner, link);
  }
  for (const [name, output] of children(draft.get(["outputs"]))) {
    if (referencesIn(draft.value, output).some(({ target }) => names.has(target))) prune(draft, ["outputs", name], []);
  }
  for (const name of names) for (const path of targetPaths(draft.value, name).toReversed()) draft.delete(path);
}

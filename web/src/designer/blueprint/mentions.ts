// Renaming and deleting in a standard blueprint, which names its nodes in many places.
import type { Draft } from "../text/draft";
import { at, children, isDict, isList, isScalar, type Path, type Value } from "../text/value";
import { writeOutCopy } from "./copies";
import {
  deleteNodes,
  type Named,
  nodeNames,
  ownersIn,
  pathOf,
  prune,
  referencesIn,
  renameNode,
  requirementsOf,
  targetsPath,
} from "./references";
import { sectionPath, syntaxOf } from "./syntax";

export interface Mention {
  target: string;
  namePath: Path;
  /** What makes no sense without the name, and goes with it. */
  entry: Path;
  /** The name may also be a group's. */
  orGroup?: boolean;
}

/** The paths that a pattern matches. In it, "*" stands for any key or index. */
function matching(root: Value, pattern: Path): Path[] {
  return pattern.reduce<Path[]>(
    (paths, step) =>
      paths.flatMap((path) =>
        step === "*" ? children(at(root, path)).map(([key]) => [...path, key]) : [[...path, step]],
      ),
    [[]],
  );
}

/** The [node, name] pairs that a mapping holds, bare or under `mapping`, one or several. */
function pairsIn(root: Value, path: Path): Path[] {
  const value = at(root, path);
  if (isDict(value)) return pairsIn(root, [...path, "mapping"]);
  if (!isList(value)) return [];
  if (isScalar(value[0])) return value.length > 1 ? [path] : [];
  return value.flatMap((_, index) => pairsIn(root, [...path, index]));
}

export function mentionsIn(root: Value): Mention[] {
  const { body } = syntaxOf(root);
  const found: Mention[] = [];
  const note = (namePath: Path, entry: Path, orGroup?: boolean) => {
    const name = at(root, namePath);
    if (isScalar(name) && name !== null) found.push({ target: String(name), namePath, entry, orGroup });
  };
  const within = (...pattern: Path) => matching(root, [...body, ...pattern]);

  for (const { namePath, callPath } of referencesIn(root, root)) {
    const isOutput = callPath[0] === body[0] && callPath[1] === "outputs";
    note(namePath, isOutput ? callPath.slice(0, 3) : callPath);
  }
  for (const owner of ownersIn(root)) {
    const path = pathOf(root, owner);
    if (!owner.policy) {
      note([...path, "copy"], [...path, "copy"]);
      for (const { namePath, index } of requirementsOf(root, owner)) note(namePath, [...path, "requirements", index]);
      continue;
    }
    for (const item of matching(root, [...targetsPath(root, owner), "*"])) note(item, item, true);
    for (const filter of matching(root, [...path, "triggers", "*", "target_filter"])) note([...filter, "node"], filter);
  }
  for (const part of ["steps", "preconditions"]) {
    for (const step of within("workflows", "*", part, "*")) note([...step, "target"], step, true);
  }
  const mappings = [
    ...within("workflows", "*", "outputs", "*"),
    ...["properties", "attributes", "capabilities"].flatMap((part) => within("substitution_mappings", part, "*")),
  ];
  for (const path of within("substitution_mappings", "requirements", "*")) {
    // From 2.0 these are a list, and one may map to a node as a whole.
    const inner = typeof path.at(-1) === "number" ? matching(root, [...path, "*"]) : [path];
    for (const mapping of inner) note(mapping, mapping);
    mappings.push(...inner);
  }
  for (const mapping of mappings) {
    for (const pair of pairsIn(root, mapping)) note([...pair, 0], typeof pair.at(-1) === "number" ? pair : mapping);
  }
  return found;
}

/** The mentions of some nodes and groups. */
export function mentionsOf(root: Value, owners: readonly Named[]): Mention[] {
  if (!syntaxOf(root).standard) return [];
  const namesOf = (wanted: (owner: Named) => unknown) => new Set(owners.filter(wanted).map(({ name }) => name));
  const [nodes, groups] = [namesOf(({ policy }) => !policy), namesOf(({ group }) => group)];
  return mentionsIn(root).filter(({ target, orGroup }) => nodes.has(target) || (orGroup && groups.has(target)));
}

/** Renames a node, a group or a policy, and everything that names it. */
export function renameOwner(draft: Draft, owner: Named, to: string): void {
  if (!syntaxOf(draft.value).standard && !owner.policy) {
    renameNode(draft, owner.name, to);
    return;
  }
  for (const { namePath } of mentionsOf(draft.value, [owner])) draft.set(namePath, to);
  draft.rename(pathOf(draft.value, owner), to);
}

/** What stays, even if it is left empty, when an entry goes. */
function anchorOf(root: Value, { entry, orGroup }: Mention): Path {
  const [body, section] = entry;
  if ((orGroup && section !== "workflows") || body !== syntaxOf(root).body[0]) return entry.slice(0, -1);
  return entry.slice(
    0,
    section === "outputs" ? 1 : section === "substitution_mappings" ? 2 : section === "policies" ? 4 : 3,
  );
}

/** Removes mentions, given in any order, with what makes no sense without them. */
export function removeMentions(draft: Draft, mentions: readonly Mention[]): void {
  const root = draft.value;
  const keyOf = (path: Path) => path.map((step) => String(step).padStart(9)).join("\n");
  const byEntry = new Map(mentions.map((mention) => [keyOf(mention.entry), mention]));
  // From the last, so that no index moves before its turn.
  for (const [, mention] of [...byEntry].sort(([a], [b]) => (a < b ? 1 : -1))) {
    const { entry } = mention;
    if (!entry.some((_, length) => byEntry.has(keyOf(entry.slice(0, length)))))
      prune(draft, entry, anchorOf(root, mention));
  }
  const workflows = sectionPath(root, "workflows");
  for (const link of ["on_success", "on_failure"]) {
    for (const path of matching(draft.value, [...workflows, "*", "steps", "*", link, "*"]).toReversed()) {
      const step = [...path.slice(0, -3), String(draft.get(path))];
      if (at(root, step) !== undefined && draft.get(step) === undefined) prune(draft, path, path.slice(0, -2));
    }
  }
}

/** Deletes nodes, groups and policies, and what names them. A copy of one of the nodes is written out. */
export function deleteOwners(draft: Draft, owners: readonly Named[]): void {
  const { standard, body } = syntaxOf(draft.value);
  const names = new Set(owners.filter(({ policy }) => !policy).map(({ name }) => name));
  for (const owner of owners) if (owner.policy) prune(draft, pathOf(draft.value, owner), body);
  if (!standard) {
    deleteNodes(draft, names);
    return;
  }
  for (const name of nodeNames(draft.value)) if (!names.has(name)) writeOutCopy(draft, name, (gone) => names.has(gone));
  for (const name of names) draft.delete(pathOf(draft.value, name));
  removeMentions(draft, mentionsOf(draft.value, owners));
}

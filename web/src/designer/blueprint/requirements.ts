// The requirements of a standard blueprint, and the capabilities that fulfil them.
import type { DiagramNode } from "../../canvas/diagram";
import { type Capability, type Catalog, isRequirement, type LinkType } from "../catalog";
import { say } from "../drawing/messages";
import type { Draft } from "../text/draft";
import { asDict, asList, at, isDict, isList, type Value } from "../text/value";
import { type Change, Refusal } from "./change";
import { requirerOf, withCopied } from "./copies";
import { refuseCycle } from "./cycles";
import {
  dependency,
  type Link,
  type Named,
  nodeNames,
  pathOf,
  prune,
  type Requirement,
  removeLink,
  requirementsOf,
  requirementsPath,
} from "./references";
import { syntaxOf } from "./syntax";

type Editing = Pick<Change, "draft" | "catalog">;

/** A requirement of one node, and a node that could fulfil it. */
export interface Need {
  from: DiagramNode;
  link: LinkType;
  to: DiagramNode;
  /** Which of its capabilities, where several fit. */
  capability?: string;
}

const typeOfNode = (root: Value, name: string) => String(withCopied(root, name).type);
const isNode = (root: Value, name: string) => at(root, pathOf(root, name)) !== undefined;
const assignments = (root: Value, name: string, key: string) =>
  requirementsOf(root, requirerOf(root, name)).filter((written) => written.key === key);

/** The assignments of a requirement that name a node. */
export const assignedIn = (root: Value, name: string, key: string) =>
  assignments(root, name, key).filter(({ target }) => isNode(root, target));

const isNamed = (capability: Capability, name: Value | undefined) =>
  capability.name === name || capability.types.includes(String(name));

/** How many requirements a capability already fulfils. One that does not say which it takes counts for the first that fits. */
function usesOf(root: Value, catalog: Catalog, to: DiagramNode, capability: Capability): number {
  return nodeNames(root).flatMap((name) =>
    requirementsOf(root, requirerOf(root, name)).filter((written) => {
      if (written.target !== to.name) return false;
      const [source, named] = [typeOfNode(root, name), at(root, [...written.path, "capability"])];
      const link = catalog.get(source)?.links.find(({ property }) => property === written.key);
      const fitting = link ? catalog.capabilitiesFor(link, source, to.type) : [];
      return (fitting.find((one) => isNamed(one, named)) ?? fitting[0]) === capability;
    }),
  ).length;
}

/** The need once for each capability that has room for it. */
export function optionsFor(root: Value, catalog: Catalog, need: Need): Need[] {
  const fitting = catalog.capabilitiesFor(need.link, need.from.type, need.to.type);
  const free = fitting.filter((one) => !one.most || usesOf(root, catalog, need.to, one) < one.most);
  if (fitting.length === 0) return [need];
  return free.map(({ name }) => ({ ...need, capability: fitting.length > 1 ? name : undefined }));
}

/** Why one more would be too many. A requirement that is had only once is never full: its target is replaced. */
export function whyFull(root: Value, catalog: Catalog, need: Need, replacing = false): string | undefined {
  const { from, link, to } = need;
  const { most = 0, property } = link;
  if (!replacing && most > 1 && assignedIn(root, from.name, property).length >= most) {
    return say.refuse.requirementFull(from.name, property, most);
  }
  return optionsFor(root, catalog, need).length === 0 ? say.refuse.capabilityFull(to.name, property) : undefined;
}

/** The requirement that only orders two nodes. Standard types have it by deriving from Root. */
export function dependencyOf(catalog: Catalog, type: string): LinkType | undefined {
  const known = catalog.get(type);
  const declared = known?.links.find(({ property }) => property === dependency);
  return declared ?? (known?.source ? undefined : { property: dependency, slot: "", targets: [] });
}

export function mayDepend(catalog: Catalog, from: DiagramNode, to: DiagramNode): boolean {
  const link = dependencyOf(catalog, from.type);
  return link !== undefined && (!catalog.get(to.type)?.source || catalog.fulfils(link, from.type, to.type));
}

/** Says what a node asks for that another does not offer. */
export function whyNoneFits(catalog: Catalog, from: DiagramNode, to: DiagramNode): string {
  const needs = (catalog.get(from.type)?.links ?? [])
    .filter((link) => isRequirement(link) && link.property !== dependency)
    .map(({ property, targets, capability }) => `${property} (${targets[0] ?? capability})`);
  return say.refuse.noneFits(from.name, to.name, needs.slice(0, 4));
}

/** A copy gets a list of its own before that is changed. */
export function ownList(draft: Draft, name: string): void {
  const path = requirementsPath(draft.value, name);
  if (isList(draft.get(path))) return;
  const copied = draft.get(requirementsPath(draft.value, requirerOf(draft.value, name)));
  draft.set(path, [...asList(copied)], ["capabilities", "interfaces", "artifacts", "metadata"]);
}

/**
 * Names a node in a requirement: in place of `replaced`, or where none is named yet, or else in a new assignment that
 * starts from `body`. The other keys of the long form stay.
 */
export function assign({ draft, catalog }: Editing, need: Need, replaced?: string, body?: Value): void {
  const { from, link, to } = need;
  const full = whyFull(draft.value, catalog, need, replaced !== undefined);
  if (full) throw new Refusal(full);
  refuseCycle(draft.value, from, to);
  const options = optionsFor(draft.value, catalog, need).map((option) => option.capability);
  ownList(draft, from.name);
  const written = () => assignments(draft.value, from.name, link.property);
  const vacant = (one: Requirement) => body === undefined && !isNode(draft.value, one.target);
  let held = written().find(({ target }) => target === replaced) ?? written().find(vacant);
  held ??= link.most === 1 ? written()[0] : undefined;
  if (!held) draft.append(requirementsPath(draft.value, from.name), { [link.property]: body ?? to.name });
  held ??= written().at(-1);
  if (!held) return;

  const path = held.path;
  if (isDict(body)) draft.set(path, body);
  if (isDict(draft.get(path))) draft.set([...path, "node"], to.name, Object.keys(asDict(draft.get(path))));
  else draft.set(path, to.name);
  const named = draft.get([...path, "capability"]);
  const stillFits = catalog.capabilitiesFor(link, from.type, to.type).some((one) => isNamed(one, named));
  const wasOthers = catalog.get(typeOfNode(draft.value, held.target))?.capabilities?.some(({ name }) => name === named);
  const capability = need.capability ?? (stillFits || link.property === dependency ? undefined : options[0]);
  if (capability && isDict(draft.get(path))) draft.set([...path, "capability"], capability);
  else if (capability) draft.set(path, { node: to.name, capability });
  else if (wasOthers && !stillFits) draft.delete([...path, "capability"]);
}

/** Removes the assignments that name a node, and gives the first as it was written. */
export function withdraw(draft: Draft, name: string, { target, property = dependency }: Link): Value | undefined {
  const isIt = (one: Requirement) => one.target === target;
  if (!assignments(draft.value, name, property).some(isIt)) return undefined;
  ownList(draft, name);
  const found = assignments(draft.value, name, property).filter(isIt);
  const [first] = found.map((one) => draft.get(one.path));
  // An empty list is what keeps a copy from taking its original's.
  const isCopy = draft.get([...pathOf(draft.value, name), "copy"]) !== undefined;
  const keep = (isCopy ? requirementsPath : pathOf)(draft.value, name);
  for (const one of found.toReversed()) prune(draft, one.path, keep);
  return first;
}

/** Takes a node out of a requirement. It says whether the assignment stays, for the other keys that it has. */
export function release({ draft, catalog }: Editing, name: string, link: Link): boolean {
  const saysMore = (one: Requirement) =>
    one.target === link.target &&
    Object.keys(asDict(draft.get(one.path))).some((key) => key !== "node" && key !== "capability");
  const kept = () => assignments(draft.value, name, link.property ?? dependency).filter(saysMore);
  const stays = kept().length > 0;
  if (stays) ownList(draft, name);
  for (const { path } of kept()) {
    const capabilities = catalog.get(typeOfNode(draft.value, link.target))?.capabilities;
    draft.delete([...path, "node"]);
    // The name of a capability means nothing without its node, as its type does.
    const named = draft.get([...path, "capability"]);
    if (capabilities?.some((capability) => capability.name === named)) draft.delete([...path, "capability"]);
  }
  withdraw(draft, name, link);
  return stays;
}

/** Removes a link of any kind, in any dialect. It says whether a requirement stays, for its other keys. */
export function unlink(editing: Editing, owner: Named, link: Link): boolean {
  removeLink(editing.draft, owner, link);
  return !syntaxOf(editing.draft.value).mirrorsReferences && !owner.policy && release(editing, owner.name, link);
}

/** Makes the container that a node is drawn in its host, in place of the one that it has `left`. */
export function rehost(change: Change, node: DiagramNode, left?: DiagramNode): void {
  const { draft, catalog, scene } = change;
  const to = scene.get(node.parent);
  const hosting = (catalog.get(node.type)?.links ?? []).filter((link) => link.contained && isRequirement(link));
  const holding = (host?: DiagramNode) =>
    hosting.find(({ property }) =>
      assignments(draft.value, node.name, property).some(({ target }) => target === host?.name),
    );
  const kept = holding(to);
  if (kept && to?.id === left?.id) return;
  const fitting = hosting.filter((link) => to && catalog.fulfils(link, node.type, to.type));
  const old = holding(left);
  const link = kept ?? fitting.find((one) => one === old) ?? fitting[0];
  if (
    left &&
    old &&
    (kept || old !== link) &&
    release(change, node.name, { target: left.name, property: old.property })
  ) {
    change.remark = say.keysKept(node.name, old.property);
  }
  if (to && link && !kept) assign(change, { from: node, link, to }, old === link ? left?.name : undefined);
}

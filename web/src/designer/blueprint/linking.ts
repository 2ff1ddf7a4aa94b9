// What a line between two nodes means.
import { type DiagramEdge, type DiagramNode, edgeId, shortType } from "../../canvas/diagram";
import { accepts, type Catalog, dotted, isProvided, type LinkType } from "../catalog";
import { say as drawing } from "../drawing/messages";
import { say } from "../messages";
import type { Value } from "../text/value";
import { type Change, Refusal } from "./change";
import { followReferences, reparent } from "./containment";
import {
  addRequirement,
  type Link,
  linksOf,
  propertiesPath,
  referencesIn,
  removeLink,
  removeRequirement,
  requirementsOf,
  sameLink,
  slotFor,
  writeLink,
} from "./references";

type Typed = Pick<DiagramNode, "type" | "policy">;

/** A property by which one node can refer to another. */
export interface Way<T = DiagramNode> {
  from: T;
  to: T;
  link: LinkType;
}

/** The link types by which one node can refer to another, whichever of the two holds the property. */
export function linkTypesBetween<T extends Typed>(catalog: Catalog, a: T, b: T): Way<T>[] {
  const oneWay = (from: T, to: T) =>
    (catalog.get(from.type)?.links ?? []).filter((link) => accepts(link, to.type)).map((link) => ({ from, to, link }));
  return [...oneWay(a, b), ...oneWay(b, a)];
}

/** Whether a line between the two would be more than a plain dependency. */
export function fitTogether(catalog: Catalog, a: Typed, b: Typed): boolean {
  if (a.policy || b.policy) return catalog.applies(a.type, b.type) || catalog.applies(b.type, a.type);
  return linkTypesBetween(catalog, a, b).length > 0;
}

/** Whether a line is for the person to explain, as a provider's types and nested stacks declare no sure links. */
export function asksForPair(catalog: Catalog, a: DiagramNode, b: DiagramNode): boolean {
  const open = [a, b].some((node) => isProvided(node.type) || node.nested);
  return open && !a.policy && !b.policy && linkTypesBetween(catalog, a, b).every(({ link }) => link.suggested);
}

const holds = (root: Value, node: DiagramNode, link: Link) => linksOf(root, node).some((has) => sameLink(has, link));
const isWritten = (root: Value, { from, to, link }: Way) =>
  holds(root, from, { target: to.name, property: link.property });
const isInUse = (root: Value, { from, link }: Way) =>
  linksOf(root, from).some(({ property }) => property === link.property);

/** The ways that a new line could be meant, the likeliest first. */
export function waysBetween(root: Value, catalog: Catalog, a: DiagramNode, b: DiagramNode): Way[] {
  const ways = linkTypesBetween(catalog, a, b);
  if (ways.some((way) => isWritten(root, way))) return [];
  const free = ways.filter(({ from, link }) => slotFor(root, from, link).free);
  // Of two lists that would do, such as a pool member's addresses and server IDs, the one in use is added to.
  const inUse = free.find((way) => isInUse(root, way));
  return inUse ? [inUse] : [...new Set([...free, ...ways])];
}

export function refuseCycle(root: Value, from: DiagramNode, to: DiagramNode): void {
  const reached = new Set([to.name]);
  for (const next of reached) for (const { target } of linksOf(root, next)) reached.add(target);
  if (!from.policy && reached.has(from.name)) throw new Refusal(say.refuse.cycle(from.name, to.name));
}

export function selectLine(change: Change, from: DiagramNode, to: DiagramNode, property?: string): void {
  change.linksChanged(from.id);
  change.selection = [edgeId({ from: from.id, to: to.id, kind: "property", property })];
}

/** Makes a node depend on another, or a policy target a node. */
export function addPlainLink(change: Change, from: DiagramNode, to: DiagramNode): void {
  const { draft, catalog } = change;
  const known = catalog.get(from.type) && catalog.get(to.type);
  if (to.policy) throw new Refusal(drawing.refuse.toPolicy(to.name));
  if (from.policy && known && !catalog.applies(from.type, to.type)) {
    const targets = (catalog.get(from.type)?.appliesTo ?? []).map((type) => catalog.titleOf(type));
    throw new Refusal(drawing.refuse.target(from.name, to.name, targets));
  }
  const linked = linksOf(draft.value, from).some((has) => has.target === to.name && !(from.policy && has.property));
  if (linked) throw new Refusal(say.refuse.linked(from.name, to.name));
  refuseCycle(draft.value, from, to);
  addRequirement(draft, from, { target: to.name });
  selectLine(change, from, to);
}

function addPropertyLink(change: Change, way: Way): void {
  const { draft, scene } = change;
  const { from, to, link } = way;
  if (isWritten(draft.value, way)) throw new Refusal(say.refuse.linked(from.name, to.name));
  refuseCycle(draft.value, from, to);
  const isAnother = link.slot.includes("[]") && isInUse(draft.value, way);
  if (link.contained && to.container && !isAnother) {
    reparent(change, from.id, to.id);
    scene.place(from.id, "anywhere");
    change.selection = [from.id];
    return;
  }
  writeLink(draft, from, link, to.name);
  selectLine(change, from, to, link.property);
}

/**
 * Links two nodes by `chosen`, or else by the property that fits best, in either direction. Failing that, the first
 * comes to depend on the second. A policy takes the other node as a target.
 */
export function connect(change: Change, firstId: string, secondId: string, chosen?: LinkType): void {
  const { draft, catalog } = change;
  const [first, second] = [change.node(firstId), change.node(secondId)];
  const all = first.policy || second.policy ? [] : linkTypesBetween(catalog, first, second);
  const way = all.find(({ link }) => link === chosen) ?? waysBetween(draft.value, catalog, first, second)[0];
  if (way) addPropertyLink(change, way);
  else if (all.length > 0) throw new Refusal(say.refuse.linked(first.name, second.name));
  else if (second.policy) addPlainLink(change, second, first);
  else addPlainLink(change, first, second);
}

export function disconnect(change: Change, edge: DiagramEdge): void {
  const [from, to] = [change.node(edge.from), change.node(edge.to)];
  removeLink(change.draft, from, { target: to.name, property: edge.property || undefined });
  followReferences(change, from.id);
}

/** The property that a line would have with one end on another node: its own where that fits. */
function wayAfter(catalog: Catalog, edge: DiagramEdge, end: End, from: DiagramNode, to: DiagramNode): Way | undefined {
  const ways = linkTypesBetween(catalog, from, to);
  const own = ways.find((way) => way.from === from && way.link.property === edge.property);
  return own ?? (end === "from" ? ways.find((way) => way.from === from) : undefined);
}

export type End = "from" | "to";
type Ends = Record<End, DiagramNode>;

const withEnd = (ends: Ends, end: End, node: DiagramNode): Ends => ({ ...ends, [end]: node });

/** Whether an end of a line could go to a node and the line keep its meaning. */
export function takesEnd(catalog: Catalog, edge: DiagramEdge, end: End, ends: Ends, node: DiagramNode): boolean {
  const { from, to } = withEnd(ends, end, node);
  if (to.policy || from.id === to.id) return false;
  if (edge.kind === "policy") return catalog.applies(from.type, to.type);
  if (edge.kind === "dependency") return !from.policy;
  const alike = end === "to" && shortType(node.type) === shortType(ends.to.type);
  return alike || wayAfter(catalog, edge, end, from, to) !== undefined;
}

/** Changes only the name, so that a function around the reference and the attribute that it reads both stay. */
function retarget({ draft }: Change, from: DiagramNode, old: Link, target: string): void {
  const properties = propertiesPath(draft.value, from);
  for (const found of referencesIn(draft.value, draft.get(properties))) {
    const isOld = found.target === old.target && dotted(found.callPath) === old.property;
    if (isOld) draft.set([...properties, ...found.namePath], target);
  }
  const stated = requirementsOf(draft.value, from).find((r) => r.key === old.property && r.target === old.target);
  if (stated) draft.set(stated.namePath, target);
  removeRequirement(draft, from, old);
}

/** Moves one end of a line to another node. The line stays of its kind. */
export function reconnect(change: Change, edge: DiagramEdge, end: End, nodeId: string): void {
  if (edge[end] === nodeId) return;
  const { draft, catalog } = change;
  const [ends, node] = [{ from: change.node(edge.from), to: change.node(edge.to) }, change.node(nodeId)];
  const { from, to } = withEnd(ends, end, node);
  if (!takesEnd(catalog, edge, end, ends, node)) throw new Refusal(drawing.refuse.end(node.name));
  const way = edge.property ? wayAfter(catalog, edge, end, from, to) : undefined;
  if (!edge.property || end === "from") {
    disconnect(change, edge);
    if (way) addPropertyLink(change, way);
    else addPlainLink(change, from, to);
    return;
  }
  const { property } = edge;
  if (holds(draft.value, from, { target: to.name, property })) throw new Refusal(say.refuse.linked(from.name, to.name));
  refuseCycle(draft.value, from, to);
  const alike = shortType(to.type) === shortType(ends.to.type);
  if (way && (way.link.copy || !alike)) writeLink(draft, from, way.link, to.name, ends.to.name);
  else retarget(change, from, { target: ends.to.name, property }, to.name);
  followReferences(change, from.id);
  selectLine(change, from, to, property);
}

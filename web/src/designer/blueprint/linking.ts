// What a line between two nodes means.

import { type DiagramEdge, type DiagramNode, edgeId, shortType } from "../../canvas/diagram";
import { type Catalog, dotted, isProvided, isRequirement, type LinkType } from "../catalog";
import { say as drawing } from "../drawing/messages";
import { say } from "../messages";
import type { Value } from "../text/value";
import { type Change, Refusal } from "./change";
import { followReferences, reparent } from "./containment";
import { refuseCycle } from "./cycles";
import {
  addRequirement,
  dependency,
  type Link,
  linksOf,
  propertiesPath,
  propertyLinksOf,
  referencesIn,
  removeRequirement,
  requirementsOf,
  sameLink,
  slotFor,
  writeLink,
} from "./references";
import {
  assign,
  assignedIn,
  dependencyOf,
  mayDepend,
  optionsFor,
  unlink,
  whyFull,
  whyNoneFits,
  withdraw,
} from "./requirements";
import { syntaxOf } from "./syntax";

type Typed = Pick<DiagramNode, "type" | "policy" | "group">;

/** A property or a requirement by which one node can refer to another. */
export interface Way<T = DiagramNode> {
  from: T;
  to: T;
  link: LinkType;
  /** Which capability fulfils a requirement, where several could. */
  capability?: string;
}

/** The link types by which one node can refer to another, whichever of the two holds the property. */
export function linkTypesBetween<T extends Typed>(catalog: Catalog, a: T, b: T): Way<T>[] {
  const oneWay = (from: T, to: T) =>
    (catalog.get(from.type)?.links ?? [])
      .filter((link) => link.property !== dependency && catalog.fulfils(link, from.type, to.type))
      .map((link) => ({ from, to, link }));
  return [...oneWay(a, b), ...oneWay(b, a)];
}

/** Whether a line between the two would be more than a plain dependency. */
export function fitTogether(catalog: Catalog, a: Typed, b: Typed): boolean {
  if (a.policy || b.policy) return takesTarget(catalog, a, b) || takesTarget(catalog, b, a);
  return linkTypesBetween(catalog, a, b).length > 0;
}

/** Whether a policy can apply to a node or a group, or a group have a node. The server judges the types of groups. */
function takesTarget(catalog: Catalog, from: Typed, to: Typed): boolean {
  if (!from.policy || (to.policy && (from.group || !to.group))) return false;
  return to.group || (from.group && !catalog.get(from.type)) || catalog.applies(from.type, to.type);
}

/** Whether two nodes fit together, and there is room for the line. */
export function mayLink(root: Value, catalog: Catalog, a: DiagramNode, b: DiagramNode): boolean {
  if (a.policy || b.policy) return fitTogether(catalog, a, b);
  return linkTypesBetween(catalog, a, b).some((way) => !isRequirement(way.link) || !whyFull(root, catalog, way));
}

/** Whether a line is for the person to explain, as a provider's types and nested stacks declare no sure links. */
export function asksForPair(catalog: Catalog, a: DiagramNode, b: DiagramNode): boolean {
  const open = [a, b].some((node) => (isProvided(node.type) && !catalog.get(node.type)?.source) || node.nested);
  return open && !a.policy && !b.policy && linkTypesBetween(catalog, a, b).every(({ link }) => link.suggested);
}

const holds = (root: Value, node: DiagramNode, link: Link) => linksOf(root, node).some((has) => sameLink(has, link));
const isWritten = (root: Value, { from, to, link }: Way) =>
  holds(root, from, { target: to.name, property: link.property });
const isInUse = (root: Value, { from, link }: Way) =>
  linksOf(root, from).some(({ property }) => property === link.property);

/** Whether a new line would take the place of a value, or of a requirement's only target. */
export function replaces(root: Value, { from, link }: Way): boolean {
  if (!isRequirement(link)) return !slotFor(root, from, link).free;
  return link.most === 1 && assignedIn(root, from.name, link.property).length > 0;
}

/** The ways that a new line could be meant, the likeliest first. */
export function waysBetween(root: Value, catalog: Catalog, a: DiagramNode, b: DiagramNode): Way[] {
  const all = linkTypesBetween(catalog, a, b);
  // Two requirements of one node may well lead to the same other, which two properties never do.
  const written = all.filter((way) => isWritten(root, way));
  if (written.some(({ link }) => !isRequirement(link))) return [];
  const ways = all.flatMap((way): Way[] => {
    if (!isRequirement(way.link)) return [way];
    const taken = written.some((other) => other === way || other.from !== way.from);
    return taken || whyFull(root, catalog, way) ? [] : optionsFor(root, catalog, way);
  });
  const free = ways.filter((way) => !replaces(root, way));
  // Of two lists that would do, such as a pool member's addresses and server IDs, the one in use is added to.
  const inUse = free.find((way) => !isRequirement(way.link) && isInUse(root, way));
  return inUse ? [inUse] : [...new Set([...free, ...ways])];
}

export function selectLine(change: Change, from: DiagramNode, to: DiagramNode, property?: string): void {
  change.linksChanged(from.id);
  change.selection = [edgeId({ from: from.id, to: to.id, kind: "property", property })];
}

/** Makes a node depend on another, or a policy target a node. */
export function addPlainLink(change: Change, from: DiagramNode, to: DiagramNode, body?: Value): void {
  const { draft, catalog } = change;
  const known = catalog.get(from.type) && catalog.get(to.type);
  if (to.policy && !takesTarget(catalog, from, to)) throw new Refusal(drawing.refuse.toPolicy(to.name));
  if (from.policy && known && !takesTarget(catalog, from, to)) {
    const targets = (catalog.get(from.type)?.appliesTo ?? []).map((type) => catalog.titleOf(type));
    throw new Refusal(drawing.refuse.target(from.name, to.name, targets));
  }
  const { mirrorsReferences } = syntaxOf(draft.value);
  const reads = mirrorsReferences ? [] : propertyLinksOf(draft.value, from);
  const linked = linksOf(draft.value, from).some(
    (has) => has.target === to.name && !(from.policy && has.property) && !reads.some((read) => sameLink(read, has)),
  );
  if (linked) throw new Refusal(say.refuse.linked(from.name, to.name));
  if (!mirrorsReferences && !from.policy) {
    const link = dependencyOf(catalog, from.type);
    if (!link || !mayDepend(catalog, from, to)) throw new Refusal(whyNoneFits(catalog, from, to));
    assign(change, { from, link, to }, undefined, body);
  } else {
    refuseCycle(draft.value, from, to);
    addRequirement(draft, from, { target: to.name });
  }
  selectLine(change, from, to);
}

/** `body` is how a requirement was written before, on another node. */
function addPropertyLink(change: Change, way: Way, body?: Value): void {
  const { draft, scene } = change;
  const { from, to, link } = way;
  if (isWritten(draft.value, way)) throw new Refusal(say.refuse.linked(from.name, to.name));
  refuseCycle(draft.value, from, to);
  const isAnother = link.slot.includes("[]") && isInUse(draft.value, way);
  const movesIn = link.contained && (to.container || isRequirement(link)) && !isAnother;
  if (isRequirement(link)) {
    const left = movesIn ? scene.get(from.parent)?.name : undefined;
    const isHost = left !== undefined && holds(draft.value, from, { target: left, property: link.property });
    assign(change, way, isHost ? left : undefined, body);
  } else if (!movesIn) writeLink(draft, from, link, to.name);
  if (!movesIn) {
    selectLine(change, from, to, link.property);
    return;
  }
  reparent(change, from.id, to.id);
  scene.place(from.id, "anywhere");
  change.selection = [from.id];
}

/**
 * Links two nodes by `chosen`, or else by the property or requirement that fits best, in either direction. Failing
 * that, the first comes to depend on the second. A policy takes the other node as a target.
 */
export function connect(
  change: Change,
  firstId: string,
  secondId: string,
  chosen?: LinkType,
  capability?: string,
): void {
  const { draft, catalog } = change;
  const [first, second] = [change.node(firstId), change.node(secondId)];
  const all =
    first.policy || second.policy || chosen?.property === dependency ? [] : linkTypesBetween(catalog, first, second);
  const picked = all.find(({ link }) => link === chosen);
  const way = picked ? { ...picked, capability } : all[0] && waysBetween(draft.value, catalog, first, second)[0];
  if (way) addPropertyLink(change, way);
  else if (all[0]) {
    const full = !all.some((one) => isWritten(draft.value, one)) && whyFull(draft.value, catalog, all[0]);
    throw new Refusal(full || say.refuse.linked(first.name, second.name));
  } else if (second.policy && !(first.policy && second.group)) addPlainLink(change, second, first);
  else {
    addPlainLink(change, first, second);
    if (catalog.palette && !first.policy && !chosen) change.remark = drawing.onlyDependency(first.name, second.name);
  }
}

/** The ends of a line and its link, which must be in the text. */
function written(change: Change, edge: DiagramEdge): Ends & { link: Link } {
  const [from, to] = [change.node(edge.from), change.node(edge.to)];
  const link = { target: to.name, property: edge.property || undefined };
  if (!syntaxOf(change.draft.value).mirrorsReferences && !holds(change.draft.value, from, link)) {
    throw new Refusal(
      (edge.matched ? drawing.refuse.matched : drawing.refuse.unwritten)(
        from.name,
        to.name,
        edge.property ?? dependency,
      ),
    );
  }
  return { from, to, link };
}

export function disconnect(change: Change, edge: DiagramEdge): void {
  const { from, link } = written(change, edge);
  if (unlink(change, from, link)) {
    change.remark = drawing.keysKept(from.name, link.property ?? dependency);
  }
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
  if (from.id === to.id) return false;
  if (edge.kind === "policy") return takesTarget(catalog, from, to);
  if (to.policy) return false;
  if (edge.kind === "dependency") return !from.policy && (!catalog.palette || mayDepend(catalog, from, to));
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

/** Moves one end of a requirement, with all that its long form says. */
function reassign(change: Change, old: Ends & { link: Link }, { from, to }: Ends, way?: Way): void {
  const { property } = old.link;
  if (from !== old.from) {
    const body = withdraw(change.draft, old.from.name, old.link);
    followReferences(change, old.from.id);
    if (way) addPropertyLink(change, way, way.link.property === property ? body : undefined);
    else addPlainLink(change, from, to, body);
    return;
  }
  if (holds(change.draft.value, from, { target: to.name, property }))
    throw new Refusal(say.refuse.linked(from.name, to.name));
  assign(change, way ?? { from, to, link: { property: property ?? dependency, slot: "", targets: [] } }, old.to.name);
  followReferences(change, from.id);
  if (change.node(from.id).parent === to.id) change.selection = [from.id];
  else selectLine(change, from, to, property);
}

/** Moves one end of a line to another node. The line stays of its kind. */
export function reconnect(change: Change, edge: DiagramEdge, end: End, nodeId: string): void {
  if (edge[end] === nodeId) return;
  const { draft, catalog } = change;
  const [ends, node] = [written(change, edge), change.node(nodeId)];
  const { from, to } = withEnd(ends, end, node);
  if (!takesEnd(catalog, edge, end, ends, node)) throw new Refusal(drawing.refuse.end(node.name));
  const way = edge.property ? wayAfter(catalog, edge, end, from, to) : undefined;
  const isReference = catalog
    .get(ends.from.type)
    ?.links.some((link) => !isRequirement(link) && link.property === edge.property);
  const isAssigned = assignedIn(draft.value, ends.from.name, edge.property ?? dependency).length > 0;
  if (!syntaxOf(draft.value).mirrorsReferences && isAssigned && !isReference) {
    reassign(change, ends, { from, to }, way);
    return;
  }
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

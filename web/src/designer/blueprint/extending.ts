// A line that ends on nothing: the node that is added for it.
import type { DiagramNode } from "../../canvas/diagram";
import type { Point } from "../../canvas/geometry";
import { type Catalog, isPolicyType, type LinkType, type NodeType } from "../catalog";
import type { Change } from "./change";
import { landingAt, landingIn } from "./containment";
import { addNode } from "./gestures";
import { connect, fitTogether, linkTypesBetween } from "./linking";
import { linksOf } from "./references";

/** A type that can be linked to a node. A policy's link has no link type. */
export interface Extension {
  type: NodeType;
  link?: LinkType;
}

export function extensionsOf(catalog: Catalog, node: DiagramNode): Extension[] {
  const all = catalog.types.flatMap((type): Extension[] => {
    if (type.deprecated) return [];
    const other = { type: type.name, policy: isPolicyType(type) };
    if (other.policy || node.policy) return fitTogether(catalog, node, other) ? [{ type }] : [];
    return linkTypesBetween(catalog, { type: node.type, policy: false }, other).map(({ link }) => ({ type, link }));
  });
  // A new container would take the node out of the one that it is in, so those come last.
  const moves = ({ type, link }: Extension) => Number(link?.contained === true && !type.links.includes(link));
  return all.toSorted((a, b) => moves(a) - moves(b));
}

/** Adds a node at a point, or as near to it as its container allows, and links it. */
export function addLinked(change: Change, id: string, { type, link }: Extension, point: Point): void {
  const { scene, catalog, draft } = change;
  const node = change.node(id);
  const goesInside = link?.contained && type.links.includes(link);
  const own = new Set(scene.family(id).map((member) => member.id));
  const parent = goesInside
    ? node
    : (landingAt(scene, catalog, [type.name], point, own).parent ??
      landingIn(scene, catalog, [type.name], scene.get(node.parent)).parent);
  const added = change.node(addNode(change, type, parent?.id, point, goesInside ? "anywhere" : "nearby"));
  const inherited = linksOf(draft.value, added).some(
    (has) => has.target === node.name && has.property === link?.property,
  );
  if (!inherited) connect(change, id, added.id, link);
  change.selection = [added.id];
}

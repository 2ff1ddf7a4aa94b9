// Which container a node goes in, and what being there means for its references.

import type { DiagramNode } from "../../canvas/diagram";
import type { Point } from "../../canvas/geometry";
import { type Catalog, isRequirement, propertyAt } from "../catalog";
import { say } from "../messages";
import { at, type Value } from "../text/value";
import type { Change } from "./change";
import { formatAddress, formatCidr, isFree, nextFree, parseCidr } from "./network";
import { linksOf, propertiesPath, slotFor, writeLink } from "./references";
import { rehost, unlink } from "./requirements";
import type { Scene } from "./scene";
import { callOf, sectionPath } from "./syntax";

/** Where a drop would go: in `parent`, on the bare canvas, or nowhere. */
export interface Landing {
  parent?: DiagramNode;
  refusal?: { by: DiagramNode; reason: string };
}

export const takesAll = (catalog: Catalog, types: readonly string[], node: DiagramNode) =>
  types.every((type) => catalog.fitsIn(type, node.type));

/** The innermost of a container and those around it that takes all the types. */
export function landingIn(scene: Scene, catalog: Catalog, types: readonly string[], under?: DiagramNode): Landing {
  if (!under) return {};
  const parent = [under, ...scene.ancestors(under.id)].find((node) => takesAll(catalog, types, node));
  if (parent) return { parent };
  const misfit = types.find((type) => !catalog.fitsIn(type, under.type)) ?? "";
  const homes = catalog.containersFor(misfit).map((type) => catalog.titleOf(type.name));
  return { refusal: { by: under, reason: say.refuse.drop(catalog.titleOf(misfit), under.name, homes) } };
}

export function landingAt(
  scene: Scene,
  catalog: Catalog,
  types: readonly string[],
  point: Point,
  carried: ReadonlySet<string> = new Set(),
): Landing {
  const under = scene.at(point, (node) => (node.container || takesAll(catalog, types, node)) && !carried.has(node.id));
  return landingIn(scene, catalog, types, under);
}

/** Points a node's references at the containers now around it, and away from those that it has left. */
export function adopt(change: Change, id: string, before: readonly DiagramNode[]): void {
  const { draft, scene } = change;
  const node = change.node(id);
  const type = change.catalog.get(node.type);
  const around = scene.ancestors(id);
  rehost(change, node, before[0]);
  for (const link of type?.links ?? []) {
    if (isRequirement(link)) continue;
    const { property } = link;
    const targets = linksOf(draft.value, node).filter((held) => held.property === property);
    const left = before.find((container) => targets.some(({ target }) => target === container.name));
    const home = around.find((container) => change.catalog.fulfils(link, node.type, container.type));
    if (home && home.id === left?.id) continue;
    const slot = slotFor(draft.value, node, link);
    const wanted = type && propertyAt(type, slot.path.slice(propertiesPath(draft.value, node).length));
    const lacking = slot.free && targets.length === 0 && (wanted?.required || wanted?.expected);
    if (home && (link.contained || left || lacking)) writeLink(draft, node, link, home.name, left?.name);
    else if (left && link.contained) unlink(change, node, { target: left.name, property });
  }
  change.linksChanged(id);
}

/** Puts a node in another container, or on the bare canvas. */
export function reparent(change: Change, id: string, parent: string | undefined): void {
  const { scene } = change;
  const family = scene.family(id).map((node) => [node.id, scene.ancestors(node.id)] as const);
  scene.update(id, { parent });
  for (const [member, before] of family) adopt(change, member, before);
  fitAddresses(change, id, false);
  change.moved();
}

/** The containers that a node's references name, the most specific first. */
export function homesOf({ draft, scene, catalog }: Change, node: DiagramNode): DiagramNode[] {
  const links = linksOf(draft.value, node);
  return (catalog.get(node.type)?.links ?? [])
    .filter((link) => link.contained)
    .flatMap((link) =>
      links
        .flatMap(({ property, target }) => (property === link.property && scene.named(target)) || [])
        // A standard node is drawn in the host that it names, even one that does not fit.
        .filter((home) => isRequirement(link) || catalog.fitsIn(node.type, home.type)),
    )
    .filter((home) => !scene.family(node.id).includes(home));
}

/** The innermost container that takes a type, if there is just one. */
export function onlyHomeFor(scene: Scene, catalog: Catalog, type: string): DiagramNode | undefined {
  const fitting = scene.descendants().filter((node) => catalog.fitsIn(type, node.type));
  const outer = new Set(fitting.map((node) => node.parent));
  const innermost = fitting.filter((node) => !outer.has(node.id));
  return innermost.length === 1 ? innermost[0] : undefined;
}

/** After a node's references were edited: moves it into the container that they now name. `added` are the new targets. */
export function followReferences(change: Change, id: string, added: readonly string[] = []): void {
  const { scene } = change;
  const node = change.node(id);
  const homes = homesOf(change, node);
  const present = homes.find((home) => home.id === node.parent);
  const deeper = homes.find(
    (home) => present && added.includes(home.name) && scene.ancestors(home.id).includes(present),
  );
  const home = deeper ?? present ?? homes[0];
  change.linksChanged(id);
  if (home?.id === node.parent) return;
  if (home) reparent(change, id, home.id);
  else scene.update(id, { parent: undefined });
  scene.place(id, home ? "anywhere" : "nearby");
  change.moved();
}

/** A literal, or the default of the input that stands for it. */
function settled(root: Value, value: Value | undefined): Value | undefined {
  const call = callOf(root, value);
  return call?.name === "get_input"
    ? at(root, [...sectionPath(root, "inputs"), String(call.argument), "default"])
    : value;
}

/**
 * Gives a network inside another a free range, and a gateway in it. Unless it is new, a range that fits is kept.
 * So is an input, except in a copy whose range it would make clash.
 */
export function fitAddresses({ draft, scene, catalog }: Change, id: string, isNew: boolean, isCopy = false): void {
  const node = scene.get(id);
  const parent = scene.get(node?.parent);
  if (!node || !parent) return;
  const fieldPath = (of: DiagramNode, wanted: (name: string, format?: string) => boolean) => {
    const name = catalog.get(of.type)?.properties.find((field) => wanted(field.name ?? "", field.format))?.name;
    return name === undefined ? undefined : [...propertiesPath(draft.value, of), name];
  };
  const cidrPath = (of: DiagramNode) => fieldPath(of, (_, format) => format === "cidr");
  const rangeOf = (of: DiagramNode) => {
    const path = cidrPath(of);
    const fallback = catalog.get(of.type)?.properties.find((field) => field.format === "cidr")?.default;
    return path && parseCidr(settled(draft.value, draft.get(path) ?? fallback));
  };
  const [path, outer, own] = [cidrPath(node), rangeOf(parent), rangeOf(node)];
  if (!path || !outer) return;
  const taken = scene.children(parent.id).flatMap((other) => (other.id === id ? [] : (rangeOf(other) ?? [])));
  const kept = !isNew && own && isFree(own, outer, taken);
  if (callOf(draft.value, draft.get(path)) && (!isCopy || kept || !own)) return;
  const range = kept ? own : nextFree(outer, taken);
  if (!range) return;
  if (!kept) draft.set(path, formatCidr(range));
  scene.update(id, { detail: formatCidr(range) });
  const gateway = fieldPath(node, (name) => name === "gateway");
  const written = gateway && draft.get(gateway);
  if (gateway && (kept ? !written : isCopy || !callOf(draft.value, written)))
    draft.set(gateway, formatAddress(range.start + 1));
}

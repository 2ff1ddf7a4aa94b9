// The layout in the text: in the format of AOS's designer, or else flat.
import type { DiagramNode } from "../../canvas/diagram";
import { dotted } from "../catalog";
import type { Draft } from "../text/draft";
import { asDict, asList, at, type Dict, isDict, type Path, same, type Value } from "../text/value";
import { boxedIds, boxPath, idKey, writeBoxes } from "./flatLayout";
import { pathOf, propertiesPath, prune, referencesIn } from "./references";
import type { Scene } from "./scene";
import { sectionPath, syntaxOf } from "./syntax";

export const layoutPath: Path = ["metadata", "Designer"];
const relationshipsPath: Path = ["metadata", "relationships"];

export function hasLayout(root: Value): boolean {
  return (syntaxOf(root).flatMetadata ? boxedIds(root) : Object.keys(asDict(at(root, layoutPath)))).length > 0;
}

/** Where a node's identity is written, within the node. */
export const identityPath = (root: Value): Path => [
  "metadata",
  ...(syntaxOf(root).flatMetadata ? [idKey] : ["Designer", "id"]),
];

function withValue(value: Value | undefined, [step, ...rest]: Path, leaf: Value): Value {
  return step === undefined ? leaf : { ...asDict(value), [step]: withValue(at(value, [step]), rest, leaf) };
}

/** Writes down the identities that nodes already have. */
export function pinIdentities(draft: Draft, nodes: readonly DiagramNode[]): void {
  const [section, inner] = [sectionPath(draft.value, "node_templates"), identityPath(draft.value)];
  const written = asDict(draft.get(section));
  const pinned = nodes
    .filter(({ name, id, policy }) => !policy && at(written, [name, ...inner]) !== id)
    .map(({ name, id }) => [name, withValue(at(written, [name]), inner, id)]);
  if (pinned.length > 0) draft.set(section, { ...written, ...Object.fromEntries(pinned) });
  for (const node of nodes) if (node.policy) draft.set([...pathOf(draft.value, node), ...inner], node.id);
}

/** The same IDs in the order that the text has them, so that nothing is rewritten for the sake of order. */
function inWrittenOrder(written: Value | undefined, ids: readonly string[]): Value[] {
  const wanted = new Set<Value>(ids);
  return [...new Set([...asList(written).filter((id) => wanted.has(id)), ...ids])];
}

function targetIds(scene: Scene, policy: DiagramNode): string[] {
  return scene.edges.filter((edge) => edge.from === policy.id && edge.kind === "policy").map((edge) => edge.to);
}

/** Writes every node's box where the text does not already give it. */
export function pinLayout(draft: Draft, scene: Scene): void {
  const nodes = scene.descendants().filter((node) => isDict(draft.get(pathOf(draft.value, node))));
  for (const node of nodes) if (!node.placed) scene.update(node.id, { placed: true });
  // A standard node gets no id for its box alone, so that moving one leaves the topology's text as it is.
  if (syntaxOf(draft.value).flatMetadata) writeBoxes(draft, nodes);
  else pinNested(draft, scene, nodes);
}

function pinNested(draft: Draft, scene: Scene, nodes: readonly DiagramNode[]): void {
  const written = asDict(draft.get(layoutPath));
  const changed: [string, Value][] = [];
  pinIdentities(draft, nodes);
  for (const node of nodes) {
    const old = asDict(at(written, [node.id]));
    const { x, y, width, height } = node.box;
    const entry: Record<string, Value> = {
      ...old,
      position: { ...asDict(old.position), x, y },
      size: { ...asDict(old.size), width, height },
      z: old.z !== undefined && old.parent === node.parent ? old.z : scene.ancestors(node.id).length + 1,
    };
    if (node.parent) entry.parent = node.parent;
    else delete entry.parent;
    const inside = scene.children(node.id).map((child) => child.id);
    if (inside.length > 0 || old.embeds) entry.embeds = inWrittenOrder(old.embeds, inside);
    if (node.policy && !isDict(at(written, [node.id]))) entry.policy = targetIds(scene, node);
    if (!same(old, entry)) changed.push([node.id, entry]);
  }
  if (changed.length > 0) draft.set(layoutPath, { ...written, ...Object.fromEntries(changed) });
}

/** Brings up to date the copies that the layout keeps of a node's links. */
export function recordLinks(draft: Draft, scene: Scene, node: DiagramNode): void {
  const path = [...layoutPath, node.id, "isassociatedwith"];
  if (isDict(draft.get(path.slice(0, -1)))) {
    const linked = scene.edges.filter((edge) => edge.from === node.id && edge.property).map((edge) => edge.to);
    if (linked.length > 0) draft.set(path, inWrittenOrder(draft.get(path), linked));
    else draft.delete(path);
    const targets = [...layoutPath, node.id, "policy"];
    if (node.policy) draft.set(targets, inWrittenOrder(draft.get(targets), targetIds(scene, node)));
  }
  // Only AOS reads this section, so it is kept true where it exists and never begun.
  if (!isDict(draft.get(relationshipsPath))) return;
  const properties = draft.get(propertiesPath(draft.value, node));
  const targets = node.policy ? asList(draft.get([...pathOf(draft.value, node), "targets"])) : [];
  const references: Dict = Object.fromEntries([
    ...referencesIn(draft.value, properties).map(({ callPath }) => [
      dotted(callPath),
      at(properties, callPath) ?? null,
    ]),
    ...(targets.length > 0 ? [["targets", targets]] : []),
  ]);
  if (Object.keys(references).length > 0) draft.set([...relationshipsPath, node.id, "references"], references);
  else draft.delete([...relationshipsPath, node.id]);
}

/** Removes deleted nodes from the layout. */
export function forgetLayout(draft: Draft, ids: ReadonlySet<string>): void {
  for (const id of ids) {
    for (const path of [[...layoutPath, id], [...relationshipsPath, id], boxPath(id)]) {
      if (draft.get(path) !== undefined) prune(draft, path, []);
    }
  }
  for (const [id, entry] of Object.entries(asDict(draft.get(layoutPath)))) {
    for (const key of ["embeds", "isassociatedwith", "policy"]) {
      const list = asList(at(entry, [key]));
      const kept = list.filter((other) => !ids.has(String(other)));
      if (kept.length < list.length) draft.set([...layoutPath, id, key], kept);
    }
  }
}

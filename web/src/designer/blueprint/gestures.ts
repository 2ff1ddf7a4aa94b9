// What the gestures on nodes do to a blueprint.

import { v4 as randomId } from "uuid";
import { type Box, edgeId } from "../../canvas/diagram";
import { card, frame, type Point, union } from "../../canvas/geometry";
import { type Catalog, isPolicyType, isRequirement, type NodeType } from "../catalog";
import { say } from "../messages";
import { asDict, at, children, isDict, isList, type Path, type Value } from "../text/value";
import { type Change, Refusal } from "./change";
import { adopt, fitAddresses, followReferences, reparent } from "./containment";
import { forgetLayout, pinIdentities } from "./layout";
import { disconnect } from "./linking";
import { deleteOwners, renameOwner } from "./mentions";
import { removeNote, shiftNotes } from "./notes";
import { declareInputsOf, makeInput } from "./parameters";
import {
  ownersIn,
  pathOf,
  propertiesPath,
  propertyLinksOf,
  sameLink,
  sectionOf,
  setProperty,
  writeLink,
} from "./references";
import { frameAround, snapped } from "./scene";
import { callOf, callTo, openSection, syntaxOf } from "./syntax";

const nodeName = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,47}$/u;

export function startingSize(catalog: Catalog, type: NodeType, nested: boolean): Pick<Box, "width" | "height"> {
  if (!type.container) return card;
  const holdsFrames = catalog.types.some((inner) => inner.container && catalog.fitsIn(inner.name, type.name));
  return holdsFrames && !nested ? { width: 400, height: 280 } : { width: frame.minWidth, height: frame.minHeight };
}

/** Fills the blanks of a type's starter values. `peers` are the values at the same place in the type's other nodes. */
function started(root: Value, value: Value, name: string, peers: readonly (Value | undefined)[]): Value {
  const below = (step: string | number, item: Value) =>
    started(
      root,
      item,
      name,
      peers.map((peer) => at(peer, [step])),
    );
  if (isList(value)) return value.map((item, index) => below(index, item));
  // The catalog spells its functions as AOS does.
  const call = callOf(undefined, value);
  if (call) return callTo(root, call.name, below(call.key, call.argument));
  if (isDict(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, below(key, item)]));
  if (typeof value !== "string") return value;
  const filled = (number: number) => value.replaceAll("{{name}}", name).replaceAll("{{number}}", String(number));
  let number = 1;
  while (value.includes("{{number}}") && peers.includes(filled(number))) number++;
  return filled(number);
}

/** A standard type has no starter values, but one that needs a name can take its node's. */
function starterOf({ source, starter, properties }: NodeType): Value {
  const own = properties.find(({ name }) => name === "name");
  const needsName = own?.type === "string" && (own.required || own.expected) && own.default === undefined;
  return source && needsName && !own.choices ? { name: "{{name}}", ...asDict(starter) } : (starter ?? {});
}

/** Fills each required reference that only one node could fill, such as a database's security group. */
function linkWhereEvident(change: Change, id: string, type: NodeType): void {
  const { draft, scene } = change;
  const node = change.node(id);
  for (const link of type.links) {
    const required = type.properties.some(({ name, required }) => name === link.property && required);
    if (
      link.contained ||
      isRequirement(link) ||
      link.suggested ||
      !required ||
      draft.get([...propertiesPath(draft.value, node), link.property]) !== undefined
    )
      continue;
    const [only, ...others] = scene
      .descendants()
      .filter((other) => other.id !== id && change.catalog.fulfils(link, type.name, other.type));
    if (only && others.length === 0) writeLink(draft, node, link, only.name);
  }
}

/** Adds a node centred on a point, or with `anywhere` at the first free place. It returns the ID. */
export function addNode(
  change: Change,
  type: NodeType,
  parent: string | undefined,
  point: Point,
  how: "nearby" | "anywhere",
): string {
  const { draft, scene, catalog } = change;
  const policy = isPolicyType(type) || undefined;
  const others = ownersIn(draft.value).filter((other) => other.policy === policy);
  const names = new Set(others.map((other) => other.name));
  let number = 1;
  while (names.has(`${type.stem}-${number}`)) number++;
  const name = `${type.stem}-${number}`;
  const peers = others
    .map((other) => draft.get(pathOf(draft.value, other)))
    .filter((node) => catalog.get(String(at(node, ["type"]))) === type)
    .map((node) => at(node, ["properties"]));

  const { standard } = syntaxOf(draft.value);
  const owner = { name, policy };
  const properties = started(draft.value, starterOf(type), name, peers);
  openSection(draft, sectionOf(owner));
  draft.set(pathOf(draft.value, owner), {
    type: catalog.written(draft.value, type.name),
    ...(!(standard && children(properties).length === 0) && { properties }),
    ...(policy && { targets: [] }),
  });
  declareInputsOf(draft, owner, type);

  const id = randomId();
  const size = startingSize(catalog, type, parent !== undefined);
  const box = { x: snapped(point.x - size.width / 2), y: snapped(point.y - size.height / 2), ...size };
  scene.put({
    id,
    name,
    type: type.name,
    icon: type.icon,
    category: type.category,
    container: type.container,
    policy,
    parent,
    box,
  });
  adopt(change, id, []);
  linkWhereEvident(change, id, type);
  fitAddresses(change, id, true);
  for (const { name: key = "", secret, required, expected } of type.properties) {
    const lacking =
      secret && (required || expected) && draft.get([...propertiesPath(draft.value, owner), key]) === undefined;
    if (lacking) makeInput(change, id, [key]);
  }
  pinIdentities(draft, [change.node(id)]);
  scene.tuckIn(id);
  scene.place(id, how);
  change.moved();
  change.selection = [id];
  return id;
}

/** Moves nodes and notes by a distance. With `into`, the nodes also go into that container, or with no ID onto the bare canvas. */
export function moveNodes(change: Change, ids: ReadonlySet<string>, by: Point, into?: { id?: string }): void {
  const nodes = change.scene.outermost(ids);
  for (const { id } of nodes) change.scene.shift(id, by);
  for (const { id, parent } of nodes) {
    if (into && into.id !== parent) {
      reparent(change, id, into.id);
      if (nodes.length === 1) change.scene.tuckIn(id);
    }
    change.scene.place(id, "nearby");
  }
  shiftNotes(change, ids, by);
  if (nodes.length > 0) change.moved();
}

/** Resizes a container, though never to less than what it holds. */
export function resizeNode(change: Change, id: string, box: Box): void {
  const { scene } = change;
  const content = scene.children(id).map((child) => frameAround(child.box));
  scene.update(id, { box: content.reduce(union, box) });
  scene.makeRoom(id);
  change.moved();
}

/** Deletes lines, notes, and nodes with everything in them. It returns how many nodes went. */
export function deleteSelection(change: Change, ids: ReadonlySet<string>): number {
  const { draft, scene } = change;
  const doomed = scene.outermost(ids).flatMap((node) => scene.family(node.id));
  const doomedIds = new Set(doomed.map((node) => node.id));
  for (const edge of scene.edges) {
    if (doomedIds.has(edge.from)) continue;
    if (doomedIds.has(edge.to)) change.linksChanged(edge.from);
    else if (ids.has(edgeId(edge))) disconnect(change, edge);
  }
  for (const note of scene.notes ?? []) if (ids.has(note.id)) removeNote(change, note.id);
  deleteOwners(draft, doomed);
  forgetLayout(draft, doomedIds);
  for (const id of doomedIds) scene.remove(id);
  change.reshaped();
  change.selection = [];
  return doomed.length;
}

export function rename(change: Change, id: string, name: string): void {
  const node = change.node(id);
  if (name === node.name) return;
  if (!nodeName.test(name)) throw new Refusal(say.refuse.name);
  const { draft } = change;
  if (syntaxOf(draft.value).keywords.includes(name)) throw new Refusal(say.refuse.keyword(name));
  // A policy's target is a node or a group, so those two cannot share a name.
  const rivals = node.policy && !node.group ? [{ policy: true }] : [{}, { policy: true, group: true }];
  if (rivals.some((kind) => draft.get(pathOf(draft.value, { ...kind, name })) !== undefined))
    throw new Refusal(say.refuse.nameTaken(name));
  pinIdentities(draft, [node]);
  renameOwner(draft, node, name);
  change.scene.update(id, { name });
}

/** Sets a property, or with undefined removes it. */
export function editProperty(change: Change, id: string, path: Path, value: Value | undefined): void {
  const { draft } = change;
  const node = change.node(id);
  const before = propertyLinksOf(draft.value, node);
  setProperty(
    draft,
    node,
    [...propertiesPath(draft.value, node), ...path],
    value,
    change.catalog.get(node.type)?.links ?? [],
  );
  const after = propertyLinksOf(draft.value, node);
  const added = after.filter((link) => !before.some((old) => sameLink(link, old))).map((link) => link.target);
  if (added.length > 0 || after.length !== before.length) followReferences(change, id, added);
}

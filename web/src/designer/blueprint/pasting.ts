// Adding the nodes of one blueprint to another.
import { v5 as nameId, v4 as randomId } from "uuid";
import type { Box, Diagram, DiagramNode } from "../../canvas/diagram";
import { card, frame, type Point, union } from "../../canvas/geometry";
import { Draft } from "../text/draft";
import type { Source } from "../text/source";
import { asDict, asList, at, children, isDict, same, type Value } from "../text/value";
import type { Change } from "./change";
import { adopt, fitAddresses, homesOf, landingIn, onlyHomeFor } from "./containment";
import { withCopied } from "./copies";
import { definitionsFor } from "./definitions";
import { spelled } from "./edition";
import { flatBox } from "./flatLayout";
import { startingSize } from "./gestures";
import { addImport } from "./importing";
import { identityPath, layoutPath, pinIdentities } from "./layout";
import { noteIds, notePath, noteTextAt, putNote } from "./notes";
import { quote, writeLike } from "./quoting";
import { linksOf, ownersIn, pathOf, referencesIn, sectionOf } from "./references";
import { dropDangling, freeName, remapDeclarations, renameClashing, typeOf } from "./remapping";
import { assignedIn } from "./requirements";
import { snapped } from "./scene";
import { openSection, type Section, sectionPath, syntaxOf } from "./syntax";

export interface Destination {
  /** The node that is pasted into, or beside. */
  under?: string;
  /** Where the middle of what lands on the bare canvas goes. Without it, that is beside where it was. */
  point?: Point;
}

export interface Pasted {
  count: number;
  /** The nodes that were referred to, and that nothing here stands in for. */
  dropped: string[];
  /** The definitions that were left behind, as this blueprint has others of the same names. */
  differing?: string[];
}

interface Arrival {
  node: DiagramNode;
  /** Its ID in the clip, and its container's. */
  was: { id: string; parent?: Value };
  placed: boolean;
  lostLinks: boolean;
}

const beside = { x: 24, y: 24 };

/** The box of a node or a note. `entry` is what AOS's format has for it. */
function boxIn(root: Value, id: string, entry: Value | undefined): Box | undefined {
  const number = (...path: string[]) => Number(at(entry, path) ?? Number.NaN);
  const [x, y] = [number("position", "x"), number("position", "y")];
  const box = syntaxOf(root).flatMetadata
    ? flatBox(root, id)
    : { x, y, width: number("size", "width"), height: number("size", "height") };
  return Object.values(box).every((value) => Math.abs(value) < 1e9) && box.width > 0 && box.height > 0
    ? box
    : undefined;
}

const offsetTo = (box: Box, point?: Point): Point =>
  point ? { x: snapped(point.x - box.x - box.width / 2), y: snapped(point.y - box.y - box.height / 2) } : beside;

/** Finds room for a box among a container's children, as for one node, and says how far that is from where it is. */
function findRoom({ scene }: Change, like: DiagramNode, box: Box, by: Point, how: "nearby" | "anywhere"): Point {
  const id = randomId();
  scene.put({ ...like, id, box: { ...box, x: box.x + by.x, y: box.y + by.y } });
  scene.place(id, how);
  const found = scene.get(id)?.box ?? box;
  scene.remove(id);
  return { x: found.x - box.x, y: found.y - box.y };
}

/** Nests the new nodes as their references say, and gives the container that each outermost one is to go into. */
function nest(change: Change, arrivals: readonly Arrival[], under?: DiagramNode): Map<string, string | undefined> {
  const { scene, catalog } = change;
  const wasNamed = new Map(arrivals.map(({ node, was }) => [node.id, was.id]));
  const isOld = (node?: DiagramNode) => (node && !wasNamed.has(node.id) ? node : undefined);
  const destinations = new Map<string, string | undefined>();
  for (const { node } of arrivals) scene.put(node);
  for (const { node, was, lostLinks } of arrivals) {
    // A type that comes with the clip is not known until the server has read it. Its host is mostly called that.
    const guessed = catalog.palette && !catalog.get(node.type) ? assignedIn(change.draft.value, node.name, "host") : [];
    const hosts = guessed
      .flatMap(({ target }) => scene.named(target) ?? [])
      .filter((host) => !scene.family(node.id).includes(host));
    const homes = [...homesOf(change, node), ...hosts];
    const home = homes.find(({ id }) => wasNamed.get(id) === (was.parent ?? "")) ?? homes[0];
    scene.update(node.id, { parent: home?.id });
    if (home && !isOld(home)) continue;
    const asked = landingIn(scene, catalog, [node.type], under).parent;
    const stays = home && (!asked || scene.ancestors(home.id).includes(asked));
    const fallback = () => (lostLinks ? isOld(onlyHomeFor(scene, catalog, node.type)) : undefined);
    destinations.set(node.id, (stays ? home : (asked ?? fallback()))?.id);
  }
  return destinations;
}

/** Puts the new nodes in place, keeping their arrangement where they have one. It gives how far they moved. */
function settle(
  change: Change,
  arrivals: readonly Arrival[],
  destinations: Map<string, string | undefined>,
  point?: Point,
) {
  const { scene } = change;
  const fresh = new Set(arrivals.map(({ node }) => node.id));
  const ordered = scene.descendants().filter(({ id }) => fresh.has(id));
  const before = new Map(ordered.map(({ id }) => [id, scene.ancestors(id)]));
  const arranged = arrivals.every(({ placed }) => placed);
  const families = [...destinations].map(([id, parent]) => ({ parent, members: scene.family(id) }));
  for (const id of fresh) scene.remove(id);

  let moved: Point | undefined;
  for (const parent of new Set(destinations.values())) {
    const group = families.filter((family) => family.parent === parent);
    const roots = group.flatMap(({ members }) => members.slice(0, 1)).map((root) => ({ ...root, parent }));
    const [first] = roots;
    if (!first) continue;
    const extent = roots.map(({ box }) => box).reduce(union);
    let by = offsetTo(extent, point);
    if (arranged) by = findRoom(change, first, extent, by, parent ? "anywhere" : "nearby");
    moved ??= by;
    for (const node of [...roots, ...group.flatMap(({ members }) => members.slice(1))]) {
      scene.put({ ...node, box: { ...node.box, x: node.box.x + by.x, y: node.box.y + by.y } });
      if (!arranged) scene.place(node.id, "anywhere");
    }
  }

  const lost = new Set(arrivals.filter(({ lostLinks }) => lostLinks).map(({ node }) => node.id));
  const chain = (nodes: readonly DiagramNode[]) => nodes.map(({ id }) => id).join();
  for (const [id, around] of before) {
    if (lost.has(id) || chain(around) !== chain(scene.ancestors(id))) adopt(change, id, around);
    fitAddresses(change, id, false, true);
    change.linksChanged(id);
  }
  return moved;
}

/** Gives the clip's types and provided inputs the prefix of the edition that they are pasted into. */
function respell(clip: Draft, root: Value): void {
  const places = [
    ...ownersIn(clip.value).map((owner) => [...pathOf(clip.value, owner), "type"]),
    ...children(clip.get(["inputs"])).map(([name]) => ["inputs", name, "type"]),
    ...referencesIn(clip.value, clip.value, ["get_input"]).map(({ namePath }) => namePath),
  ];
  for (const path of places) {
    const name = clip.get(path);
    if (typeof name === "string" && spelled(root, name) !== name) clip.set(path, spelled(root, name));
  }
}

/** Writes the clip's entries under their new names. */
function writeEntries({ draft }: Change, source: Source, clip: Draft): void {
  const within = (section: Section, key: string) => [...sectionPath(draft.value, section), key];
  for (const { section, name, as } of remapDeclarations(clip, draft.value)) {
    const value = clip.get(within(section, as)) ?? null;
    writeLike(quote(source, within(section, name)), value);
    draft.set([...openSection(draft, section), as], value);
  }
  const nodes = asDict(clip.get(sectionPath(clip.value, "node_templates")));
  if (Object.keys(nodes).length > 0) {
    const section = openSection(draft, "node_templates");
    draft.set(section, { ...asDict(draft.get(section)), ...nodes });
  }
  for (const owner of ownersIn(clip.value).filter(({ policy }) => policy)) {
    openSection(draft, sectionOf(owner));
    draft.set(pathOf(draft.value, owner), clip.get(pathOf(clip.value, owner)) ?? null);
  }
  for (const [key, output] of Object.entries(asDict(clip.get(sectionPath(clip.value, "outputs"))))) {
    const taken = (name: string) => draft.get(within("outputs", name)) !== undefined;
    writeLike(quote(source, within("outputs", key)), output);
    draft.set([...openSection(draft, "outputs"), taken(key) ? freeName(key, taken, "_") : key], output);
  }
}

/** Writes the definitions that the clip's nodes need. It gives the names that mean something else here. */
function writeDefinitions({ draft, catalog }: Change, source: Source, clip: Draft): string[] {
  const { body, standard } = syntaxOf(draft.value);
  if (!standard) return [];
  const isForeign = (name: string) =>
    !catalog.get(name) && !clip.get(["node_types", name]) && !clip.get(["policy_types", name]);
  const types = ownersIn(clip.value).flatMap((owner) => clip.get([...pathOf(clip.value, owner), "type"]) ?? []);
  const definitions = definitionsFor(clip.value, [clip.get(body)]);
  const parents = definitions.flatMap((path) =>
    path[0] === "node_types" ? (clip.get([...path, "derived_from"]) ?? []) : [],
  );
  if ([...types, ...parents].map(String).some(isForeign)) {
    for (const item of asList(clip.get(["imports"]))) addImport(draft, item);
  }
  const inUse = new Set(
    catalog.types.flatMap(({ name, aliases = [], policy, links, capabilities = [] }) => [
      ...[name, ...aliases].map((one) => `${policy ? "policy" : "node"}_types ${one}`),
      ...links.map(({ relationship }) => `relationship_types ${relationship}`),
      ...capabilities.flatMap(({ types }) => types.map((one) => `capability_types ${one}`)),
    ]),
  );
  return definitions.flatMap((path) => {
    const [value, there] = [clip.get(path) ?? null, draft.get(path)];
    if (there !== undefined) return same(there, value) ? [] : String(path.at(-1));
    // It would hide a normative or imported type from the nodes that are here.
    if (inUse.has(`${path[0]} ${path.at(-1)}`)) return String(path.at(-1));
    if (path.length > 2) openSection(draft, "relationship_templates");
    else if (!isDict(draft.get(path.slice(0, 1)))) draft.set(path.slice(0, 1), {}, body.map(String));
    writeLike(quote(source, path), value);
    draft.set(path, value);
    return [];
  });
}

/** Adds every node, policy and note of `source` with a free name and identity, and selects them. `drawn` gives the boxes that its text does not. */
export function paste(change: Change, source: Source, { under, point }: Destination, drawn?: Diagram): Pasted {
  const { draft, scene, catalog } = change;
  const clip = new Draft(source);
  for (const owner of ownersIn(clip.value))
    if (!isDict(clip.get(pathOf(clip.value, owner)))) clip.delete(pathOf(clip.value, owner));
  const owners = ownersIn(clip.value);
  const { standard } = syntaxOf(source.value);
  if (!standard) respell(clip, draft.value);
  const dropped = dropDangling(clip, draft.value, catalog);
  const names = renameClashing(clip, draft.value, catalog);
  writeEntries(change, source, clip);
  const differing = writeDefinitions(change, source, clip);

  // A stack knows a resource by its node's ID, so what was cut must come back with the one that it had.
  const given = new Set<string>();
  const identity = (id: string) => {
    if (!id || scene.get(id) || given.has(id)) return randomId();
    given.add(id);
    return id;
  };
  const arrivals = owners.map((owner, index): Arrival => {
    const entry = at(source.value, pathOf(source.value, owner));
    const typed = owner.policy ? entry : withCopied(source.value, owner.name);
    const id = String(
      at(entry, identityPath(source.value)) ??
        nameId(standard && owner.policy ? `${sectionOf(owner)}/${owner.name}` : owner.name, nameId.URL),
    );
    const [type, layout] = [typeOf(catalog, typed), at(source.value, [...layoutPath, id])];
    const written = boxIn(source.value, id, layout) ?? drawn?.nodes.find((node) => node.id === id)?.box;
    // A type that is a card where it was copied may be a frame here.
    const box = standard && type?.container && written && written.height < frame.minHeight ? undefined : written;
    const node = {
      ...{
        id: identity(id),
        name: names[index] ?? owner.name,
        type: type?.name ?? String(at(typed, ["type"]) ?? ""),
        policy: owner.policy,
        group: owner.group,
      },
      ...{
        icon: type?.icon ?? "box",
        category: type?.category ?? "unknown",
        container: owner.policy ? undefined : type?.container,
      },
      box: box ?? { x: 0, y: 0, ...(type ? startingSize(catalog, type, true) : card) },
    };
    const lostLinks = dropped.some((link) => link.owner === index);
    return { node, was: { id, parent: at(layout, ["parent"]) }, placed: box !== undefined, lostLinks };
  });
  const destinations = nest(change, arrivals, scene.get(under));
  const moved = settle(change, arrivals, destinations, point);
  const nodes = arrivals.map(({ node }) => node);
  pinIdentities(draft, nodes);
  for (const [index, owner] of owners.entries()) {
    writeLike(
      quote(source, pathOf(source.value, owner)),
      draft.get(pathOf(draft.value, { ...owner, name: names[index] ?? owner.name })),
    );
  }

  const notes = noteIds(source.value).flatMap((id) => {
    const box = boxIn(source.value, id, at(source.value, notePath(source.value, id)));
    return box ? { text: String(at(source.value, noteTextAt(source.value, id)) ?? ""), box } : [];
  });
  const by = moved ?? (notes[0] ? offsetTo(notes.map(({ box }) => box).reduce(union), point) : beside);
  const added = notes.map(({ text, box }) => putNote(change, text, { ...box, x: box.x + by.x, y: box.y + by.y }));
  change.moved();
  change.selection = [...destinations.keys(), ...added];

  const unreplaced = dropped.filter(({ owner, property }) => {
    const node = nodes[owner];
    return !property || !node || !linksOf(draft.value, node).some((link) => link.property === property);
  });
  return {
    count: nodes.length,
    ...(differing.length > 0 && { differing }),
    dropped: [...new Set(unreplaced.map(({ target }) => target))],
  };
}

// The gestures that ask for their object in a list: add, connect to, move into, find.
import { type DiagramNode, shortType } from "../../canvas/diagram";
import { Change, Refusal } from "../blueprint/change";
import { landingIn, reparent, takesAll } from "../blueprint/containment";
import { asksForPair, connect, fitTogether } from "../blueprint/linking";
import { Scene } from "../blueprint/scene";
import { type NodeType, namesOf, pick, type TypeSummary } from "../catalog";
import { requestLink } from "../drawing/lines";
import type { Session } from "../session";
import { EditError } from "../text/source";
import { focusCanvas } from "./focus";
import { say } from "./messages";
import { type Choice, pickFrom } from "./picker";
import { remembered, rememberType } from "./remembered";
import { onlyNode, reveal } from "./selection";

function choiceOf({ catalog }: Session, node: DiagramNode): Choice {
  const title = catalog.get(node.type)?.title;
  return {
    key: node.id,
    title: node.name,
    detail: [catalog.titleOf(node.type), node.detail].filter(Boolean).join(" · "),
    also: `${shortType(node.type)} ${title?.en ?? ""} ${title?.zh ?? ""}`,
    icon: node.icon || "box",
    category: node.category,
  };
}

/** Puts choices in the order of their sections. */
const inSections = <T extends Choice>(items: T[], order: readonly (string | undefined)[]) =>
  items.sort((a, b) => order.indexOf(a.section) - order.indexOf(b.section));

const typeChoice = (type: TypeSummary): Choice & { type: TypeSummary } => ({
  type,
  key: `${type.name} ${type.category}`,
  title: pick(type.title),
  detail: shortType(type.name),
  icon: type.icon,
  category: type.category,
});

export async function quickAdd(session: Session, add: (type: TypeSummary) => void): Promise<void> {
  const { catalog } = session;
  const scene = new Scene(session.state.diagram);
  const [selected] = scene.outermost(session.state.selected);
  const container = selected?.container ? selected : scene.get(selected?.parent);
  const recent = remembered.state.recentTypes ?? [];
  const age = ({ name }: NodeType) => (recent.includes(name) ? recent.indexOf(name) : recent.length);
  const sectionOf = (type: NodeType) => {
    if (container && catalog.fitsIn(type.name, container.type)) return say.fitsIn(container.name);
    if (recent.includes(type.name)) return say.recent;
    return container ? say.elsewhere : recent.length > 0 ? say.allTypes : undefined;
  };
  const items = catalog.types
    .toSorted((a, b) => age(a) - age(b))
    .map((type) => ({
      ...typeChoice(type),
      also: namesOf(type),
      section: sectionOf(type),
      onlyOnSearch: type.deprecated !== undefined,
    }));
  const chosen = await pickFrom({
    find: async (words, signal) => {
      const { found, total } = await session.provided.search(words, signal);
      return { found: found.map(typeChoice), total };
    },
    title: container ? say.addTo(container.name) : say.add,
    items: inSections(items, [container && say.fitsIn(container.name), say.recent, say.elsewhere, say.allTypes]),
  });
  if (!chosen) return;
  rememberType(chosen.type.name);
  add(chosen.type);
  focusCanvas();
}

/** Tries a gesture on a copy of the nodes that it concerns, so that the list and the canvas refuse by the same rules. */
function refusalOf(
  { state, catalog }: Session,
  nodes: DiagramNode[],
  gesture: (change: Change) => void,
): string | undefined {
  try {
    gesture(new Change(state.source, { nodes, edges: [] }, catalog));
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    if (!(error instanceof EditError)) throw error;
  }
  return undefined;
}

export async function connectTo(session: Session): Promise<void> {
  session.flush();
  const from = onlyNode(session.state);
  if (!from) return;
  const { catalog, state } = session;
  const scene = new Scene(state.diagram);
  const [around, inside] = [new Set(scene.ancestors(from.id)), new Set(scene.descendants(from.id))];
  const items = state.diagram.nodes
    .filter((to) => to !== from)
    .map((to): Choice => {
      const choice = choiceOf(session, to);
      if (around.has(to)) return { ...choice, refused: say.nested(from.name, to.name) };
      if (inside.has(to)) return { ...choice, refused: say.nested(to.name, from.name) };
      const fits = fitTogether(catalog, from, to);
      if (from.policy || to.policy) {
        return fits ? { ...choice, section: say.byPolicy } : { ...choice, refused: say.notApplicable };
      }
      return { ...choice, section: fits || asksForPair(catalog, from, to) ? say.byReference : say.byDependency };
    });
  const verdicts = new Map<string, string | undefined>();
  const check = ({ key }: Choice) => {
    if (verdicts.has(key)) return verdicts.get(key);
    const to = scene.get(key);
    // Which way such a line goes is yet to be asked.
    if (to && asksForPair(catalog, from, to)) return undefined;
    const concerned = [from.id, key].flatMap((id) => [...scene.ancestors(id), ...scene.family(id)]);
    const verdict = refusalOf(session, concerned, (change) => connect(change, from.id, key));
    verdicts.set(key, verdict);
    return verdict;
  };
  const sorted = inSections(items, [say.byReference, say.byPolicy, say.byDependency]);
  const chosen = await pickFrom({ title: say.connect(from.name), items: sorted, check });
  const to = scene.get(chosen?.key);
  if (!to) return;
  focusCanvas();
  await requestLink(session, from, to);
}

export async function moveInto(session: Session): Promise<void> {
  session.flush();
  const { catalog, state } = session;
  const scene = new Scene(state.diagram);
  const moving = scene.outermost(state.selected);
  const [first] = moving;
  if (!first) return;
  const carried = new Set(moving.flatMap(({ id }) => scene.family(id)));
  const types = [...new Set(moving.map(({ type }) => type))];
  const already = (id?: string) => (moving.every(({ parent }) => parent === id) ? say.alreadyThere : undefined);
  // A type lists its closest home first: a subnet before a network.
  const homes = catalog.get(first.type)?.links ?? [];
  const distance = ({ type }: DiagramNode) => homes.findIndex((link) => catalog.fulfils(link, first.type, type));
  const containers = state.diagram.nodes
    .filter((node) => (node.container || takesAll(catalog, types, node)) && !carried.has(node))
    .sort((a, b) => distance(a) - distance(b))
    .map((node) => {
      // Alone in a scene, a container that refuses cannot pass the nodes on to the one around it.
      const { refusal } = landingIn(new Scene({ nodes: [], edges: [] }), catalog, types, node);
      return { ...choiceOf(session, node), id: node.id, refused: already(node.id) ?? refusal?.reason };
    });
  const open = { key: "", id: undefined, title: say.openCanvas, detail: say.noContainer, icon: "square-dashed" };
  const chosen = await pickFrom({
    title: say.moveInto(moving.length === 1 ? first.name : say.several(moving.length)),
    items: [...containers, { ...open, category: "", refused: already() }],
  });
  if (!chosen) return;
  session.perform((change) => {
    for (const { id } of moving.filter(({ parent }) => parent !== chosen.id)) {
      reparent(change, id, chosen.id);
      change.scene.place(id, "anywhere");
    }
    change.selection = moving.map(({ id }) => id);
  });
  focusCanvas();
}

export async function find(session: Session): Promise<void> {
  const { nodes, notes = [] } = session.state.diagram;
  const chosen = await pickFrom({
    title: say.find,
    items: [
      ...nodes.map((node) => choiceOf(session, node)),
      ...notes.map(({ id, text }) => ({
        key: id,
        title: text.slice(0, 80),
        also: text,
        icon: "sticky-note",
        category: "",
      })),
    ],
  });
  if (!chosen) return;
  reveal(session, chosen.key);
  focusCanvas();
}

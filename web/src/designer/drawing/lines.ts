// The questions that drawing a line can raise.
import type { DiagramNode } from "../../canvas/diagram";
import type { Point } from "../../canvas/geometry";
import { addLinked, extensionsOf } from "../blueprint/extending";
import { asksForPair, connect, replaces, waysBetween } from "../blueprint/linking";
import { isRequirement, pick } from "../catalog";
import { pickFrom } from "../keyboard/picker";
import { Chunk } from "../loading/chunk";
import type { Session } from "../session";
import { say } from "./messages";

const pairsChunk = new Chunk(() => import("./pairs"));

/** Links two nodes, asking by which property when several fit. `at` is a point of the window. */
export async function requestLink(
  session: Session,
  first: DiagramNode,
  second: DiagramNode,
  at?: Point,
): Promise<void> {
  session.flush();
  session.readText();
  if (asksForPair(session.catalog, first, second)) {
    const [loaded, learnt] = await Promise.all([
      pairsChunk.demand(),
      session.provided.learn([first.type, second.type]),
    ]);
    if (learnt) await loaded?.requestPair(session, first, second, at);
    return;
  }
  const root = session.state.source.value;
  const items = waysBetween(root, session.catalog, first, second).map((way) => {
    const { from, to, link, capability } = way;
    const title = `${from.name} · ${link.property}${capability ? ` → ${to.name} · ${capability}` : ""}`;
    const detail = link.contained ? say.movesInto(to.name) : replaces(root, way) ? say.replaces : undefined;
    return { key: title, title, detail, icon: "link", way };
  });
  const title = items.some(({ way }) => isRequirement(way.link)) ? say.whichRequirement : say.whichProperty;
  const way = (items.length > 1 ? await pickFrom({ title, items, at }) : items[0])?.way;
  if (way) session.perform((change) => connect(change, way.from.id, way.to.id, way.link, way.capability));
  else if (items.length === 0) session.perform((change) => connect(change, first.id, second.id));
}

/** Offers the types that fit a node, and adds the chosen one at a point of the canvas. */
export async function requestLinked(session: Session, node: DiagramNode, point: Point, at?: Point): Promise<void> {
  const items = extensionsOf(session.catalog, node).map((extension, index) => {
    const { title, icon, category } = extension.type;
    return { key: String(index), title: pick(title), detail: extension.link?.property, icon, category, extension };
  });
  if (items.length === 0) return session.tell({ tone: "info", text: say.refuse.nothingFits(node.name) });
  const chosen = await pickFrom({ title: say.addLinked(node.name), items, at });
  if (chosen) session.perform((change) => addLinked(change, node.id, chosen.extension, point));
}

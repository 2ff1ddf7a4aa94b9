import { type OnConnectEnd, type OnConnectStart, useReactFlow } from "@xyflow/react";
import { useMemo } from "react";
import { holds, inflated } from "../../canvas/geometry";
import { mayLink } from "../blueprint/linking";
import { Scene } from "../blueprint/scene";
import { useSession } from "../context";
import { requestLink, requestLinked } from "../drawing/lines";
import { canvasBounds, pointerOf, shownDiagram } from "./dropping";

// A line let go this near to its own node was abandoned.
const nearby = 24;

/** Drawing a line. It may end anywhere on a node, and those that fit light up; or on nothing, to add one. */
export function useLinking() {
  const session = useSession();
  const flow = useReactFlow();
  return useMemo(() => {
    const onConnectStart: OnConnectStart = (_event, { nodeId }) => {
      const scene = new Scene(shownDiagram(session));
      const from = scene.get(nodeId ?? "");
      if (!from) return;
      const own = new Set([...scene.family(from.id), ...scene.ancestors(from.id)]);
      const fitting = scene
        .descendants()
        .filter((to) => !own.has(to) && mayLink(session.state.source.value, session.catalog, from, to));
      session.overlay.set({ hints: new Map(fitting.map((node) => [node.id, "accepts"])) });
    };
    const onConnectEnd: OnConnectEnd = (event, { fromNode }) => {
      session.overlay.set({ hints: new Map() });
      const scene = new Scene(shownDiagram(session));
      const pointer = pointerOf(event);
      const handle = document.elementFromPoint(pointer.x, pointer.y)?.closest<HTMLElement>("[data-nodeid]");
      const point = flow.screenToFlowPosition(pointer, { snapToGrid: false });
      const from = scene.get(fromNode?.id);
      const to = scene.get(handle?.dataset.nodeid) ?? scene.at(point, () => true);
      if (!from || to === from || !holds(canvasBounds(), pointer)) return;
      if (to && !scene.ancestors(from.id).includes(to)) void requestLink(session, from, to, pointer);
      else if (!holds(inflated(from.box, nearby), point)) void requestLinked(session, from, point, pointer);
    };
    return { onConnectStart, onConnectEnd };
  }, [session, flow]);
}

import { useReactFlow } from "@xyflow/react";
import { useEffect } from "react";
import type { Box } from "../canvas/diagram";
import { center } from "../canvas/geometry";

const readableZoom = 0.9;

/** Brings a box to the middle of the canvas, near enough to read, whenever a new one is given. */
export function useRevealed(box: Box | undefined): void {
  const flow = useReactFlow();
  useEffect(() => {
    if (!box) return;
    const { x, y } = center(box);
    void flow.setCenter(x, y, { zoom: Math.max(flow.getZoom(), readableZoom) });
  }, [box, flow]);
}

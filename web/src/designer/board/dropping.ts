// What the palette and the canvas share while something is dragged over the canvas.
import type { ReactFlowInstance } from "@xyflow/react";
import type { Diagram } from "../../canvas/diagram";
import { folded } from "../../canvas/folding";
import type { Point } from "../../canvas/geometry";
import type { DropHint } from "../../canvas/overlay";
import { Store } from "../../canvas/store";
import { View } from "../../canvas/view";
import { type Landing, landingAt, takesAll } from "../blueprint/containment";
import { Scene } from "../blueprint/scene";
import type { TypeSummary } from "../catalog";
import type { Session } from "../session";

/** What follows the pointer: a new element, and the reason why it cannot be dropped here. */
export const carried = new Store<{ at?: Point; type?: TypeSummary; refusal?: string }>({});

export const view = new View();

/** The diagram as it is on the screen, with collapsed containers as cards. */
export function shownDiagram(session: Session): Diagram {
  return folded(session.state.diagram, view.state.collapsed);
}

export function pointerOf(event: MouseEvent | TouchEvent): Point {
  const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
  return { x: clientX, y: clientY };
}

export function canvasBounds(): DOMRect {
  return document.querySelector(".board")?.getBoundingClientRect() ?? new DOMRect();
}

/** One drag of new or present nodes. It lights up the containers that would take them. */
export class Drag {
  readonly scene: Scene;
  private aim?: string;
  // Measuring it at each move would lay the page out twice a frame.
  private readonly bounds = canvasBounds();
  private readonly hints = new Map<string, DropHint>();

  constructor(
    private readonly session: Session,
    private readonly flow: Pick<ReactFlowInstance, "screenToFlowPosition">,
    private readonly types: readonly string[],
    /** The nodes being moved, and the containers that they are in, where they may always stay. */
    private readonly moving: { ids: ReadonlySet<string>; homes: ReadonlySet<string | undefined> } | TypeSummary,
  ) {
    const diagram = shownDiagram(session);
    this.scene = new Scene(diagram);
    for (const node of diagram.nodes) {
      const isMoving = "ids" in moving && moving.ids.has(node.id);
      if (!isMoving && takesAll(session.catalog, types, node)) this.hints.set(node.id, "accepts");
    }
  }

  /** Follows the pointer. It gives undefined when that is off the canvas. */
  over(pointer: Point): (Landing & { point: Point }) | undefined {
    const { session, moving } = this;
    const { left, right, top, bottom } = this.bounds;
    const outside = pointer.x < left || pointer.x > right || pointer.y < top || pointer.y > bottom;
    const point = this.flow.screenToFlowPosition(pointer, { snapToGrid: false });
    const isNew = !("ids" in moving);
    let landing =
      outside && isNew
        ? undefined
        : landingAt(this.scene, session.catalog, this.types, point, isNew ? undefined : moving.ids);
    if (!isNew && landing?.refusal && moving.homes.has(landing.refusal.by.id)) landing = { parent: landing.refusal.by };

    const aim = `${landing?.parent?.id} ${landing?.refusal?.by.id}`;
    if (aim !== this.aim) {
      this.aim = aim;
      const hints = new Map(this.hints);
      if (landing?.parent) hints.set(landing.parent.id, "target");
      if (landing?.refusal) hints.set(landing.refusal.by.id, "refuses");
      session.overlay.set({ hints });
    }
    const refusal = landing?.refusal?.reason;
    carried.set({ at: pointer, type: isNew ? moving : undefined, refusal });
    return landing && { ...landing, point };
  }

  end(): void {
    this.session.overlay.set({ hints: new Map() });
    carried.set({ at: undefined, type: undefined, refusal: undefined });
  }
}

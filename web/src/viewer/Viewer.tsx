import { type NodeProps, useStore } from "@xyflow/react";
import { type KeyboardEvent, useContext, useEffect, useMemo, useRef, useState } from "react";
import { Canvas } from "../canvas/Canvas";
import { type Box, type Diagram, type DiagramNode, isStack } from "../canvas/diagram";
import type { ElementNode, NoteNode } from "../canvas/elements";
import { Icon, IconButton } from "../canvas/Icon";
import { say } from "../canvas/messages";
import { NodeView } from "../canvas/NodeView";
import { OverlayContext } from "../canvas/overlay";
import { type Store, useSlice } from "../canvas/store";
import type { Selection } from "../canvas/useSelecting";
import { exportDiagram } from "../canvas/view";
import { inside } from "./inside";
import { RemarkBadges, RemarkPanel } from "./Remarks";
import { Trail } from "./Trail";
import { useRevealed } from "./useRevealed";

export interface Shown {
  diagram: Diagram;
  selected: ReadonlySet<string>;
  /** A fresh copy of a node's box, each time that the page asks to go to it. */
  revealed?: Box;
}

const nodeTypes = {
  element: ({ id, data }: NodeProps<ElementNode>) => (
    <NodeView id={id} face={data}>
      <RemarkBadges id={id} folded={data.folded} />
    </NodeView>
  ),
  note: ({ data }: NodeProps<NoteNode>) => <div className="canvas-note">{data.text}</div>,
};
const edgeOptions = { selectable: false };

function ExportButtons({ diagram }: { diagram: Diagram }) {
  const overlay = useContext(OverlayContext);
  const [failed, setFailed] = useState(false);
  const save = (format: "svg" | "png") => () => {
    setFailed(false);
    const name = document.querySelector("h1")?.textContent?.trim() || say.diagram;
    exportDiagram(diagram, overlay.state, name, format).catch(() => setFailed(true));
  };
  return (
    <>
      {failed && (
        <span className="export-failed" role="alert">
          {say.exportFailed}
        </span>
      )}
      <IconButton icon="download" label={say.exportSvg} onClick={save("svg")} />
      <IconButton icon="image" label={say.exportPng} onClick={save("png")} />
      <hr />
    </>
  );
}

interface Props {
  shown: Store<Shown>;
  /** Steps inside a nested stack whose nodes are not in the diagram. */
  onEnter?(node: DiagramNode): void;
}

export function Viewer({ shown, onEnter }: Props) {
  const whole = useSlice(shown, (state) => state.diagram);
  const [entered, setEntered] = useState<string>();
  const frame = useRef<HTMLDivElement>(null);
  const { diagram, trail } = useMemo(() => {
    const trail: DiagramNode[] = [];
    const byId = (id?: string) => (id ? whole.nodes.find((node) => node.id === id) : undefined);
    for (let node = byId(entered); node; node = byId(node.parent)) if (isStack(node)) trail.unshift(node);
    const stack = trail.at(-1);
    return { trail, diagram: stack ? inside(whole, stack) : whole };
  }, [whole, entered]);
  const selected = useSlice(shown, (state) => state.selected);
  const selection = useMemo<Selection>(
    () => ({ get: () => shown.state.selected, set: (selected) => shown.set({ selected }) }),
    [shown],
  );
  const revealed = useSlice(shown, (state) => state.revealed);
  useEffect(() => revealed && setEntered(undefined), [revealed]);
  useRevealed(trail.length === 0 ? revealed : undefined);
  const size = useStore((state) => `${state.width}x${state.height}`);
  const fitOn = useMemo(() => [diagram, size], [diagram, size]);

  const stackAmong = (wanted: (id: string) => boolean) =>
    diagram.nodes.find(
      (node) => wanted(node.id) && isStack(node) && (onEnter || diagram.nodes.some(({ parent }) => parent === node.id)),
    );
  const goTo = (stack?: DiagramNode) => {
    setEntered(stack?.id);
    shown.set({ revealed: undefined });
    selection.set(new Set());
    frame.current?.focus({ preventScroll: true });
  };
  const enter = (id?: string | null) => {
    const stack = stackAmong((other) => other === id);
    if (stack) (onEnter ?? goTo)(stack);
    return stack !== undefined;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const id = (event.target as Element).getAttribute("data-id");
    if (event.key === "Escape" && trail.length > 0) goTo(trail.at(-2));
    // The first Enter selects, as on any node.
    else if (event.key !== "Enter" || !selected.has(id ?? "") || !enter(id)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const chosen = stackAmong((id) => selected.has(id));
  const inspected = diagram.nodes.find(({ id }) => selected.has(id));

  if (whole.nodes.length === 0) return <p className="viewer-empty dotted">{say.nothing}</p>;
  return (
    <div ref={frame} className="stepping" tabIndex={-1} onKeyDownCapture={onKeyDown}>
      <div className="stepping-bar">
        {trail.length > 0 && (
          <Trail
            names={[say.wholeDiagram, ...trail.map(({ name }) => name.slice(name.lastIndexOf("/") + 1))]}
            onBack={(depth) => goTo(trail[depth - 1])}
          />
        )}
        {chosen && (
          <button type="button" className="button small" onClick={() => enter(chosen.id)}>
            <Icon name="log-in" />
            {say.stepInside(chosen.name)}
          </button>
        )}
      </div>
      <Canvas
        diagram={diagram}
        selected={selected}
        selection={selection}
        fitOn={fitOn}
        tools={<ExportButtons diagram={diagram} />}
        nodeTypes={nodeTypes}
        onNodeDoubleClick={(_, { id }) => enter(id)}
        nodesDraggable={false}
        nodesConnectable={false}
        edgesFocusable={false}
        defaultEdgeOptions={edgeOptions}
        // The wheel and the space bar belong to the page. Ctrl and the wheel, or a pinch, zoom.
        zoomOnScroll={false}
        preventScrolling={false}
        panActivationKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
      />
      {inspected && <RemarkPanel node={inspected} onClose={() => goTo(trail.at(-1))} />}
    </div>
  );
}

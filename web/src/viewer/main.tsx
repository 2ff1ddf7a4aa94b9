// The read-only diagram. It mounts on every <div data-viewer="ID">, where ID names a JSON script of {diagram, marks}.
// The div listens for "diagram:marks", "diagram:load" and "diagram:reveal", and emits "diagram:select".
import { ReactFlowProvider } from "@xyflow/react";
import { createRoot } from "react-dom/client";
import { completed, type Diagram, type Marks } from "../canvas/diagram";
import { createOverlay, OverlayContext } from "../canvas/overlay";
import { reuse, reuseEach, Store } from "../canvas/store";
import { View, ViewContext } from "../canvas/view";
import { hasRemarks, troublesIn } from "./Remarks";
import { type Shown, Viewer } from "./Viewer";
import "./viewer.css";

interface Content {
  diagram?: Diagram;
  marks?: Marks | null;
}

function mount(element: HTMLElement): () => void {
  const overlay = createOverlay();
  const view = new View();
  view.remember(() => location.pathname);
  const shown = new Store<Shown>({ diagram: completed(null), selected: new Set() });
  const mark = (given: Content["marks"]) => {
    const marks = reuseEach(overlay.state.marks, Object.entries(given ?? {}));
    overlay.set({ marks, troubles: reuseEach(overlay.state.troubles, [...troublesIn(marks)]) });
  };
  const load = ({ diagram, marks }: Content) => {
    shown.set({ diagram: reuse(shown.state.diagram, completed(diagram)) });
    mark(marks);
  };
  load(JSON.parse(document.getElementById(element.dataset.viewer ?? "")?.textContent ?? "{}"));

  const mounted = new AbortController();
  const { signal } = mounted;
  element.addEventListener("diagram:marks", (event) => mark((event as CustomEvent<Marks>).detail), { signal });
  element.addEventListener("diagram:load", (event) => load((event as CustomEvent<Content>).detail), { signal });
  const reveal = (wanted: string) => {
    const node = shown.state.diagram.nodes.find(({ id }) => id === wanted);
    if (node) shown.set({ selected: new Set([node.id]), revealed: { ...node.box } });
  };
  element.addEventListener("diagram:reveal", (event) => reveal((event as CustomEvent<string>).detail), { signal });

  let announced: string | undefined;
  shown.subscribe(() => {
    const node = shown.state.diagram.nodes.find(({ id }) => shown.state.selected.has(id));
    if (node?.id === announced) return;
    announced = node?.id;
    const detail = node
      ? { id: node.id, name: node.name, remarks: hasRemarks(overlay.state.marks.get(node.id)) }
      : null;
    element.dispatchEvent(new CustomEvent("diagram:select", { bubbles: true, detail }));
  });

  const root = createRoot(element);
  root.render(
    <OverlayContext value={overlay}>
      <ReactFlowProvider>
        <ViewContext value={view}>
          <Viewer shown={shown} />
        </ViewContext>
      </ReactFlowProvider>
    </OverlayContext>,
  );
  return () => {
    mounted.abort();
    root.unmount();
  };
}

const viewers = new Map<HTMLElement, () => void>();

function mountAll(): void {
  for (const [element, unmount] of viewers) {
    if (element.isConnected) continue;
    unmount();
    viewers.delete(element);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-viewer]")) {
    if (!viewers.has(element)) viewers.set(element, mount(element));
  }
}

mountAll();
new MutationObserver((changes) => {
  if (changes.some(({ target }) => !(target as Element).closest("[data-viewer]"))) mountAll();
}).observe(document.body, { childList: true, subtree: true });

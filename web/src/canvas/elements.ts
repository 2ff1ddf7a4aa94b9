// Turns a diagram into React Flow's nodes and edges. Whatever has not changed keeps its object, so it is not rendered again.
import type { Edge, Node } from "@xyflow/react";
import { type Box, type DiagramEdge, type DiagramNode, edgeId, isFrame, type Note, shortType } from "./diagram";
import type { Layout, Part } from "./layout";
import { say } from "./messages";
import type { Trouble } from "./overlay";
import { type Route, Router } from "./route";
import { reuse } from "./store";

/** What a node shows, apart from where it is. */
export type Face = Pick<
  DiagramNode,
  | "name"
  | "type"
  | "icon"
  | "category"
  | "detail"
  | "container"
  | "unknown"
  | "undeployable"
  | "policy"
  | "folded"
  | "ghost"
> & { inner: boolean; dim: boolean };
export type ElementNode = Node<Face, "element">;
export type NoteNode = Node<{ text: string }, "note">;
export type FlowNode = ElementNode | NoteNode;
export type FlowEdge = Edge<
  {
    edge: DiagramEdge;
    route: Route;
    title: string;
    names: [string, string];
    trouble?: Trouble["severity"];
    dim: boolean;
  },
  "link"
>;

export interface Emphasis {
  /** The IDs of nodes, notes and edges. */
  selected: ReadonlySet<string>;
  /** Where the nodes and notes that are being dragged are now. They are drawn on top. */
  lifted?: ReadonlyMap<string, Box>;
  edgeTroubles?: ReadonlyMap<string, Trouble>;
  /** If set, every other node is dimmed. */
  lit?: ReadonlySet<string>;
}

// Frames lie at their depth, under the edges, which are under the cards.
const layers = { edge: 200, note: 250, card: 300, selectedEdge: 400, lifted: 1000 };
const readOnly = { draggable: false, selectable: false, connectable: false, focusable: false };

interface Kept<T> {
  from: readonly unknown[];
  flow: T;
}

/** Holds what was made for the last picture, with what it was made from. */
class Cache<T> {
  private before = new Map<string, Kept<T>>();
  private now = new Map<string, Kept<T>>();

  next(): void {
    [this.before, this.now] = [this.now, new Map()];
  }

  get(id: string, from: readonly unknown[], make: (old?: T) => T): T {
    const old = this.before.get(id);
    const flow = old?.from.every((value, index) => value === from[index])
      ? old.flow
      : reuse(old?.flow, make(old?.flow));
    this.now.set(id, { from, flow });
    return flow;
  }
}

function placed({ x, y, width, height }: Box) {
  return { position: { x, y }, width, height, measured: { width, height } };
}

export class Elements {
  private readonly nodes = new Cache<ElementNode>();
  private readonly notes = new Cache<NoteNode>();
  private readonly edges = new Cache<FlowEdge>();

  /** The part must hold both ends of each of its edges. */
  of(layout: Layout, part: Part, emphasis: Emphasis): { nodes: FlowNode[]; edges: FlowEdge[] } {
    for (const cache of [this.nodes, this.notes, this.edges]) cache.next();
    return {
      nodes: [
        ...part.nodes.map((node) => this.node(node, layout.depth(node.id), emphasis)),
        ...(part.notes ?? []).map((note) => this.note(note, emphasis)),
      ],
      edges: part.edges.flatMap((edge) => this.edge(edge, layout, emphasis) ?? []),
    };
  }

  private node(node: DiagramNode, depth: number, emphasis: Emphasis): ElementNode {
    const { id, name, type, icon, category, detail, container, unknown, undeployable, policy, folded, ghost } = node;
    const [lifted, selected] = [emphasis.lifted?.get(id), emphasis.selected.has(id)];
    const dim = emphasis.lit?.has(id) === false;
    const face = { name, type, icon, category, detail, container, unknown, undeployable, policy, folded, ghost };
    return this.nodes.get(id, [node, depth, lifted, selected, dim], (old) => ({
      id,
      type: "element",
      data: reuse<Face>(old?.data, { ...face, inner: depth % 2 === 0, dim }),
      ...placed(lifted ?? node.box),
      ...(ghost && readOnly),
      zIndex: (isFrame(node) ? depth : layers.card) + (lifted ? layers.lifted : 0),
      className: lifted && "lifted",
      selected,
      ariaLabel: `${name}, ${shortType(type)}`,
    }));
  }

  private note(note: Note, emphasis: Emphasis): NoteNode {
    const { id, text } = note;
    const [lifted, selected] = [emphasis.lifted?.get(id), emphasis.selected.has(id)];
    return this.notes.get(id, [note, lifted, selected], () => ({
      id,
      type: "note",
      data: { text },
      ...placed(lifted ?? note.box),
      zIndex: layers.note + (lifted ? layers.lifted : 0),
      selected,
      ariaLabel: `${say.note}: ${text.slice(0, 80)}`,
    }));
  }

  private edge(edge: DiagramEdge, layout: Layout, emphasis: Emphasis): FlowEdge | undefined {
    const ends = layout.ends(edge);
    if (!ends) return undefined;
    const { lifted, lit } = emphasis;
    const [from, to] = ends;
    const id = edgeId(edge);
    const moves = ends.some((end) => lifted?.has(end.id));
    const carried = (end: DiagramNode) => ({ ...end, box: lifted?.get(end.id) ?? end.box });
    // A line that is being dragged along avoids only its own ends.
    const route = moves
      ? new Router(ends.map(carried)).route(edge, carried(from), carried(to))
      : layout.route(edge, from, to);
    const selected = emphasis.selected.has(id);
    const trouble = emphasis.edgeTroubles?.get(id)?.severity;
    const dim = ends.some((end) => lit?.has(end.id) === false);
    return this.edges.get(id, [edge, from, to, route, selected, trouble, dim], () => {
      const worded = edge.matched
        ? say.matchedLink
        : from.group
          ? say.memberLink
          : edge.kind === "policy"
            ? say.policyLink
            : say.link;
      const title = worded(from.name, to.name, edge.property);
      return {
        id,
        type: "link",
        source: edge.from,
        target: edge.to,
        sourceHandle: "anchor",
        targetHandle: "anchor",
        ...((edge.bundled || from.ghost || to.ghost) && { selectable: false, focusable: false }),
        zIndex: (selected ? layers.selectedEdge : layers.edge) + (moves ? layers.lifted : 0),
        selected,
        ariaLabel: title,
        data: { edge, route, title, names: [from.name, to.name], trouble, dim },
      };
    });
  }
}

// Paints a zoomed-out diagram on a bitmap: boxes, thin lines and as many names as can be read.
import type { Colours } from "./colours";
import { type Box, type DiagramNode, isFrame } from "./diagram";
import { BoxIndex, bottom, center, clamp, encloses, inflated, overlaps, type Point, right, union } from "./geometry";
import type { Layout } from "./layout";
import { sansFonts, shortened } from "./lettering";
import type { Overlay } from "./overlay";

export interface Subject {
  layout: Layout;
  overlay: Overlay;
  colours: Colours;
  area: Box;
  zoom: number;
  /** Leaves out lines and names. */
  boxesOnly?: boolean;
  selected?: ReadonlySet<string>;
  lit?: ReadonlySet<string>;
  /** Nodes that are drawn elsewhere, as they are being dragged. */
  omitted?: ReadonlySet<string>;
}

// With more edges than this, lines are too dense from afar to be worth steering round the nodes.
const maxRouted = 300;
const zoomForCardNames = 0.2;
const dashes = { property: [], dependency: [4, 3], policy: [1, 3] };

/** A line with two bends between the facing sides of two boxes. */
function elbow(a: Box, b: Box): Point[] {
  const [p, q] = [center(a), center(b)];
  if (right(a) < b.x || right(b) < a.x) {
    const [from, to] = p.x < q.x ? [right(a), b.x] : [a.x, right(b)];
    const x = to + clamp((from - to) / 2, -32, 32);
    return [
      { x: from, y: p.y },
      { x, y: p.y },
      { x, y: q.y },
      { x: to, y: q.y },
    ];
  }
  const [from, to] = p.y < q.y ? [bottom(a), b.y] : [a.y, bottom(b)];
  const y = to + clamp((from - to) / 2, -32, 32);
  return [
    { x: p.x, y: from },
    { x: p.x, y },
    { x: q.x, y },
    { x: q.x, y: to },
  ];
}

export function paint(canvas: HTMLCanvasElement, subject: Subject): void {
  const { area, zoom, layout, omitted } = subject;
  const ratio = Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.ceil(area.width * zoom), Math.ceil(area.height * zoom)];
  Object.assign(canvas, { width: width * ratio, height: height * ratio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(ratio, ratio);
  const painter = new Painter(pen, subject);
  const nodes = layout.diagram.nodes.filter(({ id, box }) => overlaps(box, area) && !omitted?.has(id));
  const [frames, cards] = [nodes.filter(isFrame), nodes.filter((node) => !isFrame(node))];
  for (const node of frames) painter.box(node);
  if (!subject.boxesOnly) painter.lines();
  for (const node of cards) painter.box(node);
  if (subject.boxesOnly) return;
  pen.textBaseline = "middle";
  if (zoom >= zoomForCardNames) painter.cardNames(cards);
  if (zoom >= zoomForCardNames) painter.headers(frames);
  else painter.legends(nodes);
}

class Painter {
  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly subject: Subject,
  ) {}

  box(node: DiagramNode): void {
    const { pen } = this;
    const { layout, overlay, colours, selected, zoom } = this.subject;
    const look = colours.look(node, layout.depth(node.id), overlay, true);
    const accent = selected?.has(node.id) ? "focus" : overlay.hints.has(node.id) && "success";
    const outline = accent ? colours.get(accent) : look.outline;
    const { x, y, width, height } = this.onBitmap(node.box);
    pen.globalAlpha = this.opacity(node);
    if (zoom < 0.12) {
      // Corners this small do not show, and plain rectangles are many times quicker.
      pen.fillStyle = outline;
      pen.fillRect(x, y, width, height);
      pen.fillStyle = look.fill;
      if (height > 3) pen.fillRect(x + 1, y + 1, width - 2, height - 2);
      return;
    }
    pen.beginPath();
    pen.roundRect(x + 0.5, y + 0.5, width - 1, height - 1, 12 * zoom);
    pen.fillStyle = look.fill;
    pen.fill();
    pen.setLineDash(look.dashed ? [3, 2] : []);
    pen.strokeStyle = outline;
    pen.stroke();
  }

  lines(): void {
    const { pen } = this;
    const { layout, colours, area, zoom, omitted } = this.subject;
    const { edges } = layout.diagram;
    const strength = clamp(zoom * 5, 0.3, 0.9);
    for (const edge of edges) {
      const ends = layout.ends(edge);
      if (!ends || ends.some(({ id }) => omitted?.has(id))) continue;
      const [from, to] = ends;
      if (!overlaps(union(from.box, to.box), area)) continue;
      const points = edges.length > maxRouted ? elbow(from.box, to.box) : layout.route(edge, from, to).points;
      pen.globalAlpha = Math.min(this.opacity(from), this.opacity(to));
      pen.strokeStyle = colours.mix(edge.kind === "policy" ? "replace" : "edge", strength, "canvas");
      pen.setLineDash(dashes[edge.matched ? "policy" : edge.kind]);
      pen.beginPath();
      for (const { x, y } of points) {
        pen.lineTo(Math.round((x - area.x) * zoom) + 0.5, Math.round((y - area.y) * zoom) + 0.5);
      }
      pen.stroke();
    }
  }

  cardNames(cards: readonly DiagramNode[]): void {
    const { pen } = this;
    const { colours, zoom } = this.subject;
    pen.font = `500 ${clamp(zoom * 24, 7, 11)}px ${sansFonts}`;
    pen.fillStyle = colours.get("text");
    for (const node of cards) {
      const { x, y, width, height } = this.onBitmap(node.box);
      pen.globalAlpha = this.opacity(node);
      pen.fillText(shortened(node.name, width - 5, this.measure), x + 3, y + height / 2 + 0.5);
    }
  }

  /** Where a header has room for it, a name shrinks a little before it is cut. */
  headers(frames: readonly DiagramNode[]): void {
    const { pen } = this;
    const { zoom } = this.subject;
    const size = clamp(zoom * 40, 9, 13);
    for (const node of frames) {
      const { x, y, width } = this.onBitmap(node.box);
      pen.font = `600 ${size}px ${sansFonts}`;
      pen.font = `600 ${clamp(Math.floor((size * (width - 8)) / this.measure(node.name)), 8, size)}px ${sansFonts}`;
      this.name(node, shortened(node.name, width - 6, this.measure), x + 4, y + Math.max(7, 26 * zoom));
    }
  }

  /**
   * From further off, names keep their size as on a map: on the border of a wide frame, and above a narrow one
   * if nothing else is there. Outer containers choose first.
   */
  legends(nodes: readonly DiagramNode[]): void {
    const { pen } = this;
    const { colours, layout } = this.subject;
    const taken = new BoxIndex<{ box: Box; node?: DiagramNode }>();
    for (const node of nodes) taken.add({ box: this.onBitmap(node.box), node });
    const bounds = inflated(this.onBitmap(layout.bounds), 10);
    const containers = nodes.filter((node) => node.container);
    for (const node of containers.toSorted((a, b) => layout.depth(a.id) - layout.depth(b.id))) {
      const own = this.onBitmap(node.box);
      if (own.width < 24) continue;
      const wide = own.width >= (node.parent ? 72 : 44);
      pen.font = wide ? `600 11px ${sansFonts}` : `500 8px ${sansFonts}`;
      const text = wide ? shortened(node.name, own.width - 6, this.measure) : node.name;
      const width = this.measure(text) + 4;
      const options = wide
        ? [{ x: own.x + 2, y: own.y - 7, width, height: 12 }]
        : [own.x - 1, center(own).x - width / 2, right(own) - width].map((x) => ({
            x,
            y: own.y - 9,
            width,
            height: 8,
          }));
      const isFree = (box: Box) =>
        taken
          .within(box)
          .every((other) => other.node && (wide || (encloses(other.box, own) && encloses(other.box, box))));
      const box = options.find((option) => (wide || encloses(bounds, option)) && isFree(option));
      if (!box) continue;
      taken.add({ box });
      pen.globalAlpha = this.opacity(node);
      pen.fillStyle = colours.get("canvas");
      if (wide) pen.fillRect(box.x, box.y, box.width, box.height);
      this.name(node, text, box.x + 2, center(box).y);
    }
  }

  private name(node: DiagramNode, text: string, x: number, y: number): void {
    const { pen } = this;
    pen.globalAlpha = this.opacity(node);
    pen.fillStyle = this.subject.colours.mix(`category-${node.category}`, 0.55, "text");
    pen.fillText(text, x, y + 0.5);
  }

  private readonly measure = (text: string) => this.pen.measureText(text).width;

  private opacity({ id }: DiagramNode): number {
    return this.subject.lit?.has(id) === false ? 0.2 : 1;
  }

  private onBitmap(box: Box): Box {
    const { area, zoom } = this.subject;
    return {
      x: Math.round((box.x - area.x) * zoom),
      y: Math.round((box.y - area.y) * zoom),
      width: Math.max(1, Math.round(box.width * zoom)),
      height: Math.max(1, Math.round(box.height * zoom)),
    };
  }
}

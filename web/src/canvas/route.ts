// Routes edges with right angles, from whichever sides give the shortest way round the other nodes.
import { type Box, type DiagramEdge, type DiagramNode, isFrame, shortType } from "./diagram";
import {
  BoxIndex,
  bottom,
  card,
  center,
  clamp,
  encloses,
  frame,
  inflated,
  overlaps,
  type Point,
  right,
  union,
} from "./geometry";
import { say } from "./messages";

export interface Route {
  points: Point[];
  label?: { text: string; box: Box };
}

interface Port extends Point {
  /** The axis along which an edge leaves the port, and in which direction. */
  axis: "x" | "y";
  sign: 1 | -1;
  key: string;
}

interface Obstacle {
  box: Box;
  cost: number;
  /** Set for a container, which is no obstacle to the edges of the nodes in it. */
  hollow?: boolean;
  /** Set for another edge or a frame's border, which is cheap to cross and confusing to follow. */
  isLine?: boolean;
}

const stub = 14;
const lane = 16;
const sidestep = card.width / 2 + lane;
const portGap = 14;
const cardCost = 900;
const alongCost = 120;
const bendCost = 36;
const labelHeight = 16;
const characterWidth = 6;
// Past this many obstacles in an edge's way it stops avoiding lines, and then all that is far from its ends.
const maxObstacles = 150;

/** "nics.subnetId" is labelled "subnet". */
export function labelOf(property: string): string {
  const steps = property.split(".").filter((step, index) => index === 0 || step !== "id");
  return (steps.at(-1) ?? "").replace(/(?<=.)(Ids?|Name)$/, "");
}

function spanOf(a: Point, b: Point): Box {
  const [width, height] = [Math.abs(a.x - b.x) + 2, Math.abs(a.y - b.y) + 2];
  return { x: Math.min(a.x, b.x) - 1, y: Math.min(a.y, b.y) - 1, width, height };
}

function segments(points: readonly Point[]): [Point, Point][] {
  return points.slice(1).map((point, index) => [points[index] as Point, point]);
}

const distance = (a: Point, b: Point) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** The ways from one port to another: an L, or a Z or U through one of a few channels. */
function ways(a: Port, b: Port): Point[][] {
  const leaves = (port: Port, toward: number) => (toward - port[port.axis]) * port.sign >= stub / 2;
  const along = (port: Port, to: number): Point => (port.axis === "x" ? { x: to, y: port.y } : { x: port.x, y: to });
  const { axis } = a;
  if (axis !== b.axis) return leaves(a, b[axis]) && leaves(b, a[b.axis]) ? [[a, along(a, b[axis]), b]] : [];
  const channels = [(a[axis] + b[axis]) / 2];
  for (const reach of [stub + 4, stub * 2 + 2, stub * 4 - 4])
    channels.push(a[axis] + a.sign * reach, b[axis] + b.sign * reach);
  const straight = a.x === b.x || a.y === b.y;
  return channels
    .filter((channel) => leaves(a, channel) && leaves(b, channel))
    .map((channel) => (straight && a.sign !== b.sign ? [a, b] : [a, along(a, channel), along(b, channel), b]));
}

/** Ways with more bends, which step out of both nodes first. They find the lanes between rows of cards. */
function detours(a: Port, b: Port): Point[][] {
  const out = (port: Port): Point => ({ x: port.x, y: port.y, [port.axis]: port[port.axis] + port.sign * lane });
  const [p, q] = [out(a), out(b)];
  const turnsBack = (port: Port, from: Point, to: Point) => (to[port.axis] - from[port.axis]) * port.sign < 0;
  const middles = [
    [{ x: p.x, y: q.y }],
    [{ x: q.x, y: p.y }],
    ...[p.x - sidestep, p.x + sidestep].map((x) => [p.y, q.y].map((y) => ({ x, y }))),
  ];
  return middles
    .filter((middle) => !turnsBack(a, p, middle[0] as Point) && !turnsBack(b, q, middle.at(-1) as Point))
    .map((middle) => corners([a, p, ...middle, q, b]));
}

function corners(points: Point[]): Point[] {
  const distinct = points.filter((point, index) => index === 0 || distance(point, points[index - 1] as Point) > 0);
  return distinct.filter((_, index) => {
    const [before, after] = [distinct[index - 1], distinct[index + 1]];
    return !before || !after || (before.x !== after.x && before.y !== after.y);
  });
}

/** Routes the edges of one picture. Each takes account of those before it. */
export class Router {
  private readonly obstacles = new BoxIndex<Obstacle>();
  private readonly taken = new Set<string>();

  constructor(nodes: readonly DiagramNode[]) {
    for (const node of nodes) {
      const { box, name, detail, type } = node;
      if (isFrame(node)) {
        const textWidth = name.length * 7 + (detail || shortType(type)).length * 5.6;
        const title = { ...box, width: Math.min(box.width, 56 + textWidth), height: frame.header };
        this.obstacles.add({ box: title, cost: 260 });
        this.obstacles.add({ box, cost: 140, hollow: true });
        for (const side of [{ width: 0 }, { height: 0 }, { x: right(box), width: 0 }, { y: bottom(box), height: 0 }]) {
          this.obstacles.add({ box: inflated({ ...box, ...side }, 5), cost: 2, isLine: true });
        }
      } else {
        this.obstacles.add({ box: inflated(box, 4), cost: cardCost });
      }
    }
  }

  route(edge: DiagramEdge, from: DiagramNode, to: DiagramNode): Route {
    const near = this.obstaclesBetween(from.box, to.box).filter(
      ({ box, hollow }) => !hollow || !(encloses(box, from.box) || encloses(box, to.box)),
    );
    const own = (box: Box) => [from, to].some((end) => !isFrame(end) && encloses(box, end.box));
    const others = near.filter(({ box }) => !own(box));
    let best = { points: [center(from.box), center(to.box)], cost: Number.POSITIVE_INFINITY, keys: [] as string[] };
    const [starts, ends] = [this.ports(from, to), this.ports(to, from)];
    const tryAll = (waysBetween: typeof ways) => {
      for (const start of starts) {
        for (const end of ends) {
          if (distance(start, end) >= best.cost) continue;
          for (const points of waysBetween(start, end)) {
            const cost = this.cost(points, near, others, best.cost);
            if (cost < best.cost) best = { points, cost, keys: [start.key, end.key] };
          }
        }
      }
    };
    tryAll(ways);
    if (best.cost >= cardCost) tryAll(detours);
    for (const key of best.keys) this.taken.add(key);
    const label = placeLabel(edge, from, best.points, near);
    if (label) this.obstacles.add({ box: label.box, cost: 70 });
    for (const [a, b] of segments(best.points)) this.obstacles.add({ box: spanOf(a, b), cost: 24, isLine: true });
    return { points: best.points.map(({ x, y }) => ({ x, y })), label };
  }

  private obstaclesBetween(a: Box, b: Box): Obstacle[] {
    const all = this.obstacles.within(inflated(union(a, b), stub * 5));
    if (all.length <= maxObstacles) return all;
    const solid = all.filter(({ isLine }) => !isLine);
    if (solid.length <= maxObstacles) return solid;
    const ends = [a, b].map((end) => inflated(end, card.width * 2));
    return solid.filter(({ box }) => ends.some((end) => overlaps(end, box))).slice(0, maxObstacles);
  }

  /** The first and last stretches touch the edge's own cards, so they are held only against the `others`. */
  private cost(points: Point[], all: Obstacle[], others: Obstacle[], limit: number): number {
    let cost = 0;
    for (let i = 1; i < points.length; i++) cost += distance(points[i - 1] as Point, points[i] as Point) + bendCost;
    for (let i = 1; i < points.length && cost < limit; i++) {
      const a = points[i - 1] as Point;
      const b = points[i] as Point;
      const span = spanOf(a, b);
      for (const obstacle of i === 1 || i === points.length - 1 ? others : all) {
        if (!overlaps(obstacle.box, span)) continue;
        const upright = obstacle.box.height > obstacle.box.width;
        cost += obstacle.isLine && upright === (a.x === b.x) ? alongCost : obstacle.cost;
      }
    }
    return cost;
  }

  /** On each side, the free place nearest to where a straight line to the other node would leave. */
  private ports(node: DiagramNode, other: DiagramNode): Port[] {
    const { box } = node;
    const sides = [
      ["x", 1, right(box)],
      ["x", -1, box.x],
      ["y", 1, bottom(box)],
      ["y", -1, box.y],
    ] as const;
    return sides.map(([axis, sign, edge]) => {
      const [across, size] = axis === "x" ? (["y", "height"] as const) : (["x", "width"] as const);
      const [low, high] = [box[across] + portGap, box[across] + box[size] - portGap];
      const sharedLow = Math.max(low, other.box[across] + portGap);
      const sharedHigh = Math.min(high, other.box[across] + other.box[size] - portGap);
      const apart = isFrame(node) ? clamp(center(other.box)[across], low + portGap, high - portGap) : (low + high) / 2;
      const ideal = Math.round(sharedLow <= sharedHigh ? (sharedLow + sharedHigh) / 2 : apart);
      const toward = center(other.box)[across] < ideal ? -portGap : portGap;
      const keyAt = (place: number) => `${node.id} ${axis} ${sign} ${Math.round(place / portGap)}`;
      const place =
        [0, 1, -1, 2, -2, 3, -3]
          .map((step) => ideal + step * toward)
          .find((option) => option >= low && option <= high && !this.taken.has(keyAt(option))) ?? ideal;
      return { ...(axis === "x" ? { x: edge, y: place } : { x: place, y: edge }), axis, sign, key: keyAt(place) };
    });
  }
}

function placeLabel(edge: DiagramEdge, from: DiagramNode, points: Point[], obstacles: Obstacle[]): Route["label"] {
  const text = edge.property
    ? labelOf(edge.property)
    : from.group
      ? say.member
      : edge.kind === "policy"
        ? say.appliesTo
        : say.dependsOn;
  const width = [...text].reduce((sum, character) => sum + (character > "\u2e7f" ? 10 : characterWidth), 10);
  const options = segments(points).flatMap(([a, b]) =>
    [0.5, 0.3, 0.7].map((share) => {
      const [x, y] = [a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share];
      const box = { x: x - width / 2, y: y - labelHeight / 2, width, height: labelHeight };
      const hidden = obstacles.reduce((sum, o) => sum + (overlaps(o.box, box) ? o.cost * 4 : 0), 0);
      return { box, cost: hidden - distance(a, b) + (share === 0.5 ? 0 : 20) };
    }),
  );
  const { box } = options.reduce((a, b) => (b.cost < a.cost ? b : a));
  // Without a property, the line's style already says what the label would, so it is not squeezed in.
  const squeezed = obstacles.some((o) => !o.isLine && !o.hollow && overlaps(o.box, box));
  return squeezed && !edge.property ? undefined : { text, box };
}

const cornerRadius = 8;

/** The SVG paths of a route's line, with rounded corners, and of its arrowhead. */
export function pathsOf(points: readonly Point[]): { line: string; arrow: string } {
  const toward = (from: Point, to: Point, by: number): Point => {
    const share = Math.min(by / (Math.hypot(to.x - from.x, to.y - from.y) || 1), 0.5);
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  };
  const at = ({ x, y }: Point) => `${x} ${y}`;
  const line = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${at(point)}`;
    if (!after) return `L${at(toward(point, before, 4))}`;
    return `L${at(toward(point, before, cornerRadius))}Q${at(point)} ${at(toward(point, after, cornerRadius))}`;
  });
  const [last, tip] = points.slice(-2) as [Point, Point];
  const angle = Math.atan2(tip.y - last.y, tip.x - last.x);
  const barb = (turn: number) => at({ x: tip.x - 8 * Math.cos(angle + turn), y: tip.y - 8 * Math.sin(angle + turn) });
  return { line: line.join(""), arrow: `M${at(tip)}L${barb(0.45)}L${barb(-0.45)}Z` };
}

// Draws a whole diagram as an SVG file that needs nothing else: no style sheet, no script and no other file.
import type { Colours } from "../colours";
import { type Box, type Diagram, type DiagramEdge, type DiagramNode, isFrame, type Note, shortType } from "../diagram";
import { boundsOf, center, inflated, right } from "../geometry";
import { Layout } from "../layout";
import { sansFonts, shortened, wrapped } from "../lettering";
import { say } from "../messages";
import type { Overlay } from "../overlay";
import { pathsOf, type Route } from "../route";
import { looks } from "../StateBadge";

export interface Materials {
  colours: Pick<Colours, "get" | "mix" | "look">;
  overlay: Overlay;
  /** The shapes of each icon, as markup. */
  icons: ReadonlyMap<string, string>;
  measure(text: string, size: number, weight: number): number;
}

const monoFonts = '"JetBrains Mono", ui-monospace, Menlo, Consolas, monospace';
const dashes = { property: undefined, dependency: "5 4", policy: "0.1 5" };

/** XML has no way to write most control characters or half a surrogate pair, so those are replaced. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
}

function tag(name: string, attributes: Record<string, string | number | undefined>, ...content: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${escaped(String(value))}"`,
  );
  return `<${name}${written.join("")}>${content.join("")}</${name}>`;
}

function words(text: string, x: number, y: number, size: number, fill: string, more = {}): string {
  return tag("text", { x, y: y + size * 0.35, "font-size": size, fill, ...more }, escaped(text));
}

function drawNode(node: DiagramNode, depth: number, { colours, overlay, icons, measure }: Materials): string {
  const { box, name } = node;
  const { fill, outline, dashed } = colours.look(node, depth, overlay, false);
  const framed = isFrame(node);
  const [side, middle] = framed ? [26, box.y + 22] : [32, center(box).y];
  const tile = { x: box.x + 11, y: middle - side / 2, width: side, height: side };
  const hue = `category-${node.category}`;
  const left = right(tile) + 9;
  const room = right(box) - left - 8;
  const title = shortened(name, room, (text) => measure(text, 13, 600));
  const indent = framed ? measure(title, 13, 600) + 10 : 0;
  const detail = node.unknown ? say.unknownType : node.detail || shortType(node.type);
  const subtitle = shortened(detail, room - indent, (text) => measure(text, 11, 400));
  const pen = { fill: "none", "stroke-width": 1.9, "stroke-linecap": "round", "stroke-linejoin": "round" };
  const transform = `translate(${center(tile).x - 8} ${middle - 8}) scale(0.667)`;
  const parts = [
    tag("title", {}, escaped(`${name} (${node.type})`)),
    tag("rect", {
      ...box,
      rx: framed ? 13 : 10,
      fill,
      stroke: outline,
      "stroke-dasharray": dashed ? "4 3" : undefined,
    }),
    tag("rect", { ...tile, rx: 8, fill: colours.mix(hue, 0.13, "surface-raised") }),
    tag("g", { transform, stroke: colours.get(hue), ...pen }, icons.get(node.icon || "box") ?? ""),
    words(title, left, framed ? middle : middle - 8, 13, colours.get("text"), { "font-weight": 600 }),
    words(subtitle, left + indent, framed ? middle + 0.7 : middle + 9, 11, colours.get("text-muted")),
  ];
  const state = overlay.marks.get(node.id)?.state;
  if (state) {
    const [text, { tone }] = [say.states[state], looks[state]];
    const width = measure(text, 11, 600) + 16;
    const badge = { x: right(box) - 8 - width, y: box.y - 10, width, height: 19 };
    parts.push(
      tag("rect", { ...badge, rx: 9.5, fill: colours.mix(tone, 0.1, "surface"), stroke: colours.get(tone) }),
      words(text, center(badge).x, center(badge).y, 11, colours.get(tone), {
        "font-weight": 600,
        "text-anchor": "middle",
      }),
    );
  }
  return tag("g", {}, ...parts);
}

function drawEdge({ kind, matched }: DiagramEdge, { points }: Route, { colours }: Materials): string {
  const { line, arrow } = pathsOf(points);
  const stroke = colours.get(kind === "policy" ? "replace" : "edge");
  const pen = { stroke, "stroke-width": kind === "policy" ? 1.8 : 1.4, "stroke-linecap": "round" };
  return (
    tag("path", { d: line, fill: "none", ...pen, "stroke-dasharray": dashes[matched ? "policy" : kind] }) +
    tag("path", { d: arrow, fill: stroke })
  );
}

function drawLabel({ label }: Route, { colours }: Materials): string {
  if (!label) return "";
  const { x, y } = center(label.box);
  return (
    tag("rect", { ...label.box, rx: 8, fill: colours.get("surface"), stroke: colours.mix("edge", 0.45, "surface") }) +
    words(label.text, x, y, 10, colours.get("text-muted"), { "font-family": monoFonts, "text-anchor": "middle" })
  );
}

function drawNote({ box, text }: Note, { colours, measure }: Materials): string {
  const lines = wrapped(text, box.width - 24, (line) => measure(line, 13, 400));
  const shown = lines.slice(0, Math.max(1, Math.floor((box.height - 12) / 18)));
  return tag(
    "g",
    {},
    tag("title", {}, escaped(text)),
    tag("rect", {
      ...box,
      rx: 6,
      fill: colours.mix("brass", 0.17, "surface"),
      stroke: colours.mix("brass", 0.55, "canvas"),
    }),
    ...shown.map((line, index) => words(line, box.x + 12, box.y + 20 + index * 18, 13, colours.get("text"))),
  );
}

export function svgOf(diagram: Diagram, name: string, materials: Materials): { svg: string; box: Box } {
  const layout = new Layout(diagram);
  const routed = diagram.edges.flatMap((edge) => {
    const ends = layout.ends(edge);
    return ends ? [{ edge, route: layout.route(edge, ...ends) }] : [];
  });
  const lines = routed.flatMap(({ route }) => [
    ...route.points.map((point) => ({ box: { ...point, width: 0, height: 0 } })),
    ...(route.label ? [route.label] : []),
  ]);
  const box = inflated(boundsOf([{ box: layout.bounds }, ...lines]), 32);
  const draw = (node: DiagramNode) => drawNode(node, layout.depth(node.id), materials);
  const content = [
    tag("title", {}, escaped(name)),
    tag("rect", { ...box, fill: materials.colours.get("canvas") }),
    ...diagram.nodes.filter(isFrame).map(draw),
    ...routed.map(({ edge, route }) => drawEdge(edge, route, materials)),
    ...routed.map(({ route }) => drawLabel(route, materials)),
    ...(diagram.notes ?? []).map((note) => drawNote(note, materials)),
    ...diagram.nodes.filter((node) => !isFrame(node)).map(draw),
  ];
  const { x, y, width, height } = box;
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `${x} ${y} ${width} ${height}`,
    "font-family": sansFonts,
  };
  return { svg: tag("svg", root, content.join("\n")), box };
}

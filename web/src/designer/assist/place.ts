import { isMap, isSeq, type ParsedNode } from "yaml";
import type { DiagramNode } from "../../canvas/diagram";
import type { Problem } from "../api";
import { sectionOf } from "../blueprint/references";
import { syntaxOf } from "../blueprint/syntax";
import { spanOf } from "../editor/positions";
import type { Session } from "../session";
import type { Source } from "../text/source";
import { keyOf } from "../text/tree";
import type { Path } from "../text/value";

export interface Place {
  path: Path;
  /** The key that ends the path, rather than its value. */
  onKey: boolean;
}

/** The innermost key or value that is written at an offset. */
export function placeAt(source: Source, position: number): Place {
  // Only the entry around the position is parsed, as the text may be long.
  const section = source.outline && source.keyAt([], position);
  const name = section && source.keyAt([section], position);
  if (section && position < source.locate([section]).from + section.length) return { path: [section], onKey: true };
  const outer = [section, name].filter((step) => step !== undefined);
  const around = source.treeAround(outer);
  const offset = position - around.offset;
  const path: (string | number)[] = outer.slice(0, outer.length - around.rest.length);
  let node: ParsedNode | null | undefined = around.tree.root;
  while (node && offset <= node.range[1]) {
    if (isMap(node)) {
      const pair = node.items.findLast(({ key }) => key && key.range[0] <= offset);
      if (!pair) break;
      path.push(keyOf(pair));
      if (offset < pair.key.range[1]) return { path, onKey: true };
      node = pair.value as ParsedNode | null;
    } else if (isSeq(node)) {
      const index: number = node.items.findLastIndex((item) => item.range[0] <= offset);
      if (index < 0) break;
      path.push(index);
      node = node.items[index] as ParsedNode;
    } else break;
  }
  return { path, onKey: false };
}

// A problem's position holds only for the text that was judged, whereas its path outlasts edits elsewhere.
const places = new WeakMap<Problem, Place>();

export function placeOf(session: Session, problem: Problem): Place | undefined {
  const { checked, broken, doc, source } = session.state;
  // A long text is judged before it has been read here.
  const read = source.text.length === doc.length;
  const span = checked && read && !broken && !places.has(problem) && spanOf(doc, problem);
  if (span) places.set(problem, placeAt(source, span.from));
  return places.get(problem);
}

export function nodeOf(session: Session, problem: Problem): DiagramNode | undefined {
  const named = problem.node ? session.state.diagram.nodes.filter(({ name }) => name === problem.node) : [];
  const root = session.state.source.value;
  const depth = syntaxOf(root).body.length;
  return named.find((node) => sectionOf(node) === placeOf(session, problem)?.path[depth]) ?? named[0];
}

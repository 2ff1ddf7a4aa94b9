// A selection as a blueprint of its own.
import type { Diagram, DiagramNode, Note } from "../../canvas/diagram";
import { Draft } from "../text/draft";
import { indented, renderEntry } from "../text/render";
import { Source } from "../text/source";
import { defaultStyle } from "../text/style";
import { at, type Path, type Value } from "../text/value";
import { writeOutCopy } from "./copies";
import { definitionsFor } from "./definitions";
import { writeBoxes } from "./flatLayout";
import { layoutPath } from "./layout";
import { setNote } from "./notes";
import { quote } from "./quoting";
import { pathOf } from "./references";
import { Scene } from "./scene";
import { sectionPath, syntaxOf, versionKey } from "./syntax";
import { declarationsFor } from "./uses";

/** The selected nodes with their contents and what they use, and the selected notes. Undefined when there are none. */
export function copyOf(
  source: Source,
  diagram: Diagram,
  ids: ReadonlySet<string>,
): { text: string; count: number } | undefined {
  const scene = new Scene(diagram);
  const nodes = scene
    .outermost(ids)
    .flatMap((node) => scene.family(node.id))
    .filter((node) => at(source.value, pathOf(source.value, node)) !== undefined);
  const notes = (diagram.notes ?? []).filter((note) => ids.has(note.id));
  if (nodes.length + notes.length === 0) return undefined;

  const root = source.value;
  const { standard, sections, body } = syntaxOf(root);
  const names = new Set(nodes.map(({ name }) => name));
  // What a copy takes from a node that stays behind has to come along.
  const whole = new Draft(source);
  for (const { name, policy } of nodes) if (!policy) writeOutCopy(whole, name, (original) => !names.has(original));
  const written = whole.finish().source;

  const owned = nodes.map((node) => pathOf(root, node));
  const valuesAt = (paths: readonly Path[]) => paths.map((path) => at(written.value, path));
  const needed = [...definitionsFor(root, valuesAt(owned)), ...owned];
  const used = declarationsFor(root, valuesAt(needed)).map(({ section, name }) => [
    ...sectionPath(root, section),
    name,
  ]);
  const paths = [...definitionsFor(root, valuesAt([...used, ...owned])), ...used, ...owned];
  const order = (path: Path) => sections.map(String).indexOf(String(path[body.length]));

  const entry = (key: string, value?: Value) => (value === undefined ? [] : renderEntry(key, value, defaultStyle));
  const lines = [
    ...entry(versionKey, at(root, [versionKey])),
    ...entry("imports", standard && nodes.length > 0 ? at(root, ["imports"]) : undefined),
    ...quoted(
      written,
      paths.toSorted((a, b) => order(a) - order(b)),
    ),
    ...entry("metadata", layoutOf(root, nodes, notes)),
  ];
  return { text: `${lines.join("\n")}\n`, count: nodes.length };
}

/** The entries at some paths as they are written, under the keys that lead to them. */
function quoted(source: Source, paths: readonly Path[], depth = 0): string[] {
  return [...new Set(paths.map((path) => path[depth]))].flatMap((step) => {
    const below = paths.filter((path) => path[depth] === step);
    if (below[0]?.length === depth + 1) {
      const { above, lines } = quote(source, below[0]);
      return [...above, ...lines];
    }
    return [typeof step === "number" ? "-" : `${step}:`, ...indented(quoted(source, below, depth + 1), 2)];
  });
}

function layoutOf(root: Value, nodes: readonly DiagramNode[], notes: readonly Note[]): Value | undefined {
  const draft = new Draft(new Source(""));
  draft.set([versionKey], at(root, [versionKey]) ?? null);
  if (syntaxOf(root).flatMetadata) writeBoxes(draft, nodes);
  else if (nodes.length > 0) {
    const copied = new Set(nodes.map((node) => node.id));
    const placed = nodes.map(({ id, box: { x, y, width, height }, parent }) => [
      id,
      { position: { x, y }, size: { width, height }, ...(parent && copied.has(parent) && { parent }) },
    ]);
    draft.set(layoutPath, Object.fromEntries(placed));
  }
  for (const note of notes) setNote(draft, note);
  return draft.get(["metadata"]);
}

// Between what is on the canvas and its place in the text.
import { type Diagram, edgeId } from "../../canvas/diagram";
import { notePath } from "../blueprint/notes";
import { pathOf } from "../blueprint/references";
import { sectionPath } from "../blueprint/syntax";
import type { Source } from "./source";
import type { Path } from "./value";

/** The ID of the node, policy or note that is written at an offset. */
export function elementAt(
  { source, diagram }: { source: Source; diagram: Diagram },
  offset: number,
): string | undefined {
  const root = source.value;
  const name = source.keyAt(sectionPath(root, "node_templates"), offset);
  if (name !== undefined) return diagram.nodes.find((node) => node.name === name && !node.policy)?.id;
  // Looking for a place parses the text around it, so it is done only in the section that holds the offset.
  const isIn = (section: Path) => source.keyAt(section.slice(0, -1), offset) === section.at(-1);
  const holds = (path: Path) => source.keyAt(path.slice(0, -1), offset) === path.at(-1);
  if (isIn(["metadata"])) return diagram.notes?.find(({ id }) => holds(notePath(root, id)))?.id;
  if (!isIn(sectionPath(root, "policies")) && !isIn(sectionPath(root, "groups"))) return undefined;
  return diagram.nodes.find((node) => node.policy && holds(pathOf(root, node)))?.id;
}

/** Where the one thing that is selected is written. A line is written in the node that it starts from. */
export function selectedPath({
  source,
  selected,
  diagram,
}: {
  source: Source;
  selected: ReadonlySet<string>;
  diagram: Diagram;
}): Path | undefined {
  const [id] = selected;
  if (id === undefined || selected.size > 1) return undefined;
  if (diagram.notes?.some((note) => note.id === id)) return notePath(source.value, id);
  const withId = (wanted?: string) => diagram.nodes.find((node) => node.id === wanted);
  const node = withId(id) ?? withId(diagram.edges.find((edge) => edgeId(edge) === id)?.from);
  return node && pathOf(source.value, node);
}

// The layout of a standard blueprint. Other tools take only strings in metadata, so each entry is one.
import type { Box } from "../../canvas/diagram";
import type { Draft } from "../text/draft";
import { asDict, at, type Path, type Value } from "../text/value";

export const idKey = "stackwright.id";
export const boxPrefix = "stackwright.box.";
const notePrefix = "stackwright.note.";

export const boxPath = (id: string): Path => ["metadata", boxPrefix + id];
export const noteTextPath = (id: string): Path => ["metadata", notePrefix + id];

const boxText = ({ x, y, width, height }: Box) => [x, y, width, height].map(Math.round).join(" ");

export function flatBox(root: Value, id: string): Box {
  const [x = Number.NaN, y = Number.NaN, width = 0, height = 0] = String(at(root, boxPath(id)))
    .split(" ")
    .map(Number);
  return { x, y, width, height };
}

const idsAfter = (root: Value, prefix: string) =>
  Object.keys(asDict(at(root, ["metadata"]))).flatMap((key) =>
    key.startsWith(prefix) ? key.slice(prefix.length) : [],
  );

export const boxedIds = (root: Value) => idsAfter(root, boxPrefix);
export const flatNoteIds = (root: Value) => idsAfter(root, notePrefix);

/** Writes the boxes that the text does not already give. */
export function writeBoxes(draft: Draft, items: readonly { id: string; box: Box }[]): void {
  const written = asDict(draft.get(["metadata"]));
  const changed = items
    .map(({ id, box }) => [boxPrefix + id, boxText(box)] as const)
    .filter(([key, text]) => written[key] !== text);
  if (changed.length > 0) draft.set(["metadata"], { ...written, ...Object.fromEntries(changed) });
}

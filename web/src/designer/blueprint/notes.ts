// Free text on the canvas.
import { v4 as randomId } from "uuid";
import type { Box, Note } from "../../canvas/diagram";
import type { Point } from "../../canvas/geometry";
import { say } from "../messages";
import type { Draft } from "../text/draft";
import { asDict, at, type Path, type Value } from "../text/value";
import { type Change, Refusal } from "./change";
import { boxPath, flatNoteIds, noteTextPath, writeBoxes } from "./flatLayout";
import { prune } from "./references";
import { snapped } from "./scene";
import { syntaxOf } from "./syntax";

const notesPath: Path = ["metadata", "Notes"];
const startingSize = { width: 200, height: 96 };

const isFlat = (root: Value) => syntaxOf(root).flatMetadata;

export const notePath = (root: Value, id: string): Path => (isFlat(root) ? noteTextPath(id) : [...notesPath, id]);
export const noteTextAt = (root: Value, id: string): Path =>
  isFlat(root) ? noteTextPath(id) : [...notesPath, id, "text"];
export const noteIds = (root: Value) => (isFlat(root) ? flatNoteIds(root) : Object.keys(asDict(at(root, notesPath))));

function noteWith({ scene, draft }: Change, id: string): Note {
  const note = scene.notes?.find((other) => other.id === id);
  if (!note || draft.get(notePath(draft.value, id)) === undefined) throw new Refusal(say.refuse.gone);
  return note;
}

function redraw({ scene }: Change, note: Note): void {
  scene.notes = scene.notes?.map((other) => (other.id === note.id ? note : other));
}

/** Writes a note's box, or just its place. */
function writeBox(draft: Draft, id: string, box: Box, sized: boolean): void {
  if (isFlat(draft.value)) {
    writeBoxes(draft, [{ id, box }]);
    return;
  }
  for (const key of ["x", "y"] as const) draft.set([...notesPath, id, "position", key], box[key]);
  if (sized) for (const key of ["width", "height"] as const) draft.set([...notesPath, id, "size", key], box[key]);
}

export function setNote(draft: Draft, { id, text, box }: Note): void {
  draft.set(noteTextAt(draft.value, id), text);
  writeBox(draft, id, box, true);
}

export function putNote(change: Change, text: string, box: Box): string {
  const id = randomId();
  setNote(change.draft, { id, text, box });
  change.scene.notes = [...(change.scene.notes ?? []), { id, text, box }];
  // The nodes must stay where the note found them.
  change.moved();
  return id;
}

/** Adds an empty note, centred on a point, and selects it. */
export function addNote(change: Change, point: Point): void {
  const { width, height } = startingSize;
  const box = { x: snapped(point.x - width / 2), y: snapped(point.y - height / 2), width, height };
  change.selection = [putNote(change, "", box)];
}

/** Puts a note's top left corner at a point. */
export function moveNote(change: Change, id: string, { x, y }: Point): void {
  const note = noteWith(change, id);
  const box = { ...note.box, x, y };
  writeBox(change.draft, id, box, false);
  redraw(change, { ...note, box });
}

/** Moves those of the IDs that are notes by a distance. */
export function shiftNotes(change: Change, ids: ReadonlySet<string>, by: Point): void {
  for (const { id, box } of change.scene.notes ?? []) {
    if (ids.has(id)) moveNote(change, id, { x: box.x + by.x, y: box.y + by.y });
  }
}

export function resizeNote(change: Change, id: string, box: Box): void {
  redraw(change, { ...noteWith(change, id), box });
  writeBox(change.draft, id, box, true);
}

export function writeNote(change: Change, id: string, text: string): void {
  redraw(change, { ...noteWith(change, id), text });
  change.draft.set(noteTextAt(change.draft.value, id), text);
}

export function removeNote(change: Change, id: string): void {
  const { draft } = change;
  draft.delete(boxPath(noteWith(change, id).id));
  prune(draft, notePath(draft.value, id), []);
  change.scene.notes = change.scene.notes?.filter((note) => note.id !== id);
}

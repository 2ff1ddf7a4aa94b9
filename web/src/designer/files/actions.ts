// Adding, renaming and removing files. Each is one undo step, and tells the person why if it is refused.
import type { Change } from "../blueprint/change";
import { versionKey } from "../blueprint/syntax";
import type { Session } from "../session";
import { at } from "../text/value";
import { words } from "./messages";
import { objectionTo, renameUses, starterFor, usesOf, without } from "./paths";
import { entryFor } from "./reading";

/** In Base64, with the blueprint, this much still fits in a draft. */
const unsavedMegabytes = 11;

function refuse(session: Session, text: string): false {
  session.tell({ tone: "warning", text });
  return false;
}

/** Creates a file and opens it. `gesture` names it in the blueprint. */
export function createFile(session: Session, path: string, gesture?: (change: Change) => void): boolean {
  const { files, editor } = session;
  session.flush();
  const objection = objectionTo(files.entries, path);
  if (objection) return refuse(session, objection);
  const text = starterFor(path, String(at(session.state.source.value, [versionKey]) ?? ""));
  const made = files.change(editor, { ...files.entries, [path]: text }, gesture && (() => session.perform(gesture)));
  if (made) files.show(path, { line: text.split("\n").length, column: 1 });
  return made;
}

export function renameFile(session: Session, from: string, to: string): boolean {
  const { files, editor } = session;
  const [entries, others] = [files.entries, without(files.entries, from)];
  if (from === to) return true;
  const objection = objectionTo(others, to);
  if (objection) return refuse(session, objection);
  session.readText();
  const uses = usesOf(session.state.source.value, entries, from).length;
  const follow = () => uses === 0 || session.perform(({ draft }) => renameUses(draft, entries, from, to));
  if (!files.change(editor, { ...others, [to]: files.brief()[from] ?? "" }, follow)) return false;
  files.show(to);
  session.tell({ tone: "success", text: words.renamed(uses), undoable: true });
  return true;
}

export function removeFile(session: Session, path: string): void {
  const { files, editor } = session;
  const uses = usesOf(session.state.source.value, files.entries, path).length;
  files.change(editor, without(files.entries, path));
  session.tell({ tone: uses > 0 ? "warning" : "success", text: words.removed(path, uses), undoable: true });
}

/** Puts files, byte for byte, into a folder, which is empty or ends with a slash. */
export async function uploadFiles(session: Session, folder: string, chosen: readonly File[]): Promise<boolean> {
  const { files, editor } = session;
  const unsaved = Object.values(files.brief()).reduce((sum, entry) => sum + entry.length * 0.75, 0);
  if (chosen.reduce((sum, { size }) => sum + size, unsaved) > unsavedMegabytes << 20) {
    return refuse(session, words.tooLarge(unsavedMegabytes));
  }
  const added: Record<string, string> = {};
  for (const file of chosen) {
    const path = folder + file.name;
    const objection = files.has(path) ? undefined : objectionTo({ ...files.entries, ...added }, path);
    if (objection) return refuse(session, objection);
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) return refuse(session, words.unreadable(file.name));
    added[path] = entryFor(new Uint8Array(content));
  }
  const paths = Object.keys(added);
  if (paths.length === 0) return false;
  const replaced = paths.filter((path) => files.has(path)).length;
  files.change(editor, { ...files.entries, ...added });
  files.show(paths[0]);
  session.tell({ tone: "success", text: words.uploaded(paths.length, replaced), undoable: true });
  return true;
}

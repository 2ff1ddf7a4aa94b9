import type { Content } from "../api";
import type { Snapshot } from "../saving";

/** Texts by path, with \n for line ends. A blueprint has the empty path, and its package's entries are as they are. */
export type Files = Readonly<Record<string, string>>;

export function filesOf(content: Content): Files {
  const files = "text" in content ? { "": content.text } : content.files;
  return { ...("text" in content && content.package), ...withNewlines(files) };
}

function withNewlines(files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/\r\n?/g, "\n")]));
}

export function sameFiles(a: Files, b: Files): boolean {
  return Object.keys({ ...a, ...b }).every((path) => a[path] === b[path]);
}

/** What drafts and merges need of the designer, or of the editor of HCL. */
export interface Editable {
  snapshot(): Snapshot;
  /** Makes the texts these, as one undo step. */
  replace(files: Files): void;
  /** Calls the listener after each change to a text. */
  watch(listener: () => void): void;
}

import { setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Position, Problem } from "../api";

/** Turns the server's line and column, which counts code points, into an offset in UTF-16 units. */
export function offsetOf(doc: Text, { line, column }: Position): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(1, line));
  let units = 0;
  for (let points = 1; points < column && units < text.length; points++) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + units;
}

/** What to underline for a problem: no more than its first line. */
export function spanOf(doc: Text, { range, foreign }: Problem): { from: number; to: number } | undefined {
  if (!range || foreign) return undefined;
  const from = offsetOf(doc, range.start);
  return { from, to: Math.max(from, Math.min(offsetOf(doc, range.end), doc.lineAt(from).to)) };
}

/** Underlines the problems that have a place, and no others. */
export function markProblems(editor: EditorView, problems: readonly Problem[]): void {
  const diagnostics = problems.flatMap((problem) => {
    const span = spanOf(editor.state.doc, problem);
    return span ? { ...span, severity: problem.severity, message: problem.message } : [];
  });
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
}

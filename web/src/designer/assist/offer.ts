import type { Problem } from "../api";
import { words } from "../form/messages";
import { pickFrom } from "../keyboard/picker";
import type { Session } from "../session";
import { fixesFor } from "./fixes";
import { nodeOf } from "./place";

const mostProblems = 100;

/** Lists the fixes for the cursor's line, or else for the selection, or else for the whole blueprint. */
export async function offerFixes(session: Session): Promise<void> {
  const inText = session.editor.hasFocus;
  await session.check();
  session.readText();
  const { problems, selected, doc } = session.state;
  const line = doc.lineAt(session.editor.state.selection.main.head).number;
  const scopes: ((problem: Problem) => boolean)[] = [
    (problem) => inText && problem.range?.start.line === line,
    (problem) => selected.has(nodeOf(session, problem)?.id ?? ""),
    () => true,
  ];
  for (const within of scopes) {
    const items = problems
      .filter(within)
      .slice(0, mostProblems)
      .flatMap((problem) => fixesFor(session, problem).map((fix) => ({ ...fix, detail: problem.message })))
      .map((fix, index) => ({ ...fix, key: String(index), icon: "wand-sparkles" }));
    if (items.length === 0) continue;
    const chosen = await pickFrom({ title: words.quickFix, items });
    const fix = items.find(({ key }) => key === chosen?.key);
    if (fix) session.perform(fix.apply);
    return;
  }
  session.tell({ tone: "info", text: words.fix.none });
}

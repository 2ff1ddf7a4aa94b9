import { useEffect } from "react";
import { useSlice } from "../../canvas/store";
import type { Problem } from "../api";
import { nodeOf } from "../assist/place";
import { useSession, useSessionState } from "../context";
import { spanOf } from "../editor/positions";
import { Chunk } from "../loading/chunk";
import type { Session } from "../session";
import { fieldOf } from "../troubles";
import { ProblemPanel } from "./ProblemPanel";

const fixesChunk = new Chunk(() => import("../assist/FixButtons"));

/** Shows a problem's node on the canvas, its field in the form and its line in the text. */
export function goToProblem(session: Session, problem: Problem): void {
  if (problem.foreign) {
    session.files.show(problem.file, problem.range?.start);
    return;
  }
  const node = nodeOf(session, problem);
  const span = spanOf(session.state.doc, problem);
  session.select(node ? [node.id] : []);
  if (span) session.showInText(span, !node || !problem.property);
  session.store.set({ showSide: true, wanted: node && { id: node.id, field: fieldOf(problem) } });
}

export function Problems() {
  const session = useSession();
  const problems = useSessionState((state) => state.problems);
  const checked = useSessionState((state) => state.checked);
  const blank = useSessionState((state) => state.diagram.nodes.length === 0 && !state.broken);
  const open = useSessionState((state) => state.showProblems) && problems.length > 0;
  const FixButtons = useSlice(fixesChunk.store, (state) => state.module?.FixButtons);
  useEffect(() => {
    if (open) void fixesChunk.demand();
  }, [open]);
  return (
    <ProblemPanel
      {...{ problems, checked, blank, open }}
      Fixes={FixButtons}
      onToggle={(showProblems) => session.store.set({ showProblems })}
      onChoose={(problem) => goToProblem(session, problem)}
    />
  );
}

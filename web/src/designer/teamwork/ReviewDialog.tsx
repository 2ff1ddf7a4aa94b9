import { useEffect, useState } from "react";
import { Icon } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import type { Base } from "../api";
import { isMarked, mainEntry } from "../files/package";
import { textsToCompare } from "../files/reading";
import { say } from "../messages";
import { modal } from "../panels/modal";
import type { Notice, Question } from "../saving";
import { type Row, rowsBetween } from "./difference";
import type { Files } from "./files";
import { words } from "./messages";
import { fetchAncestor } from "./server";
import type { Team } from "./team";

const maxRows = 2000;
const signs: Partial<Record<Row["kind"], string>> = { added: "+", removed: "−" };

function Difference({ rows }: { rows: readonly Row[] }) {
  if (rows.length === 0) return <p className="muted">{say.nothingToSave}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="difference" aria-label={words.changes} tabIndex={0}>
      {rows.slice(0, maxRows).map(({ kind, text, line }, i) => (
        <div key={i} data-kind={kind}>
          <span>{line}</span>
          <span>{signs[kind]}</span>
          <span>{text}</span>
        </div>
      ))}
      {rows.length > maxRows && <p className="muted">{words.more(rows.length - maxRows)}</p>}
    </section>
  );
}

async function changesSince(base: Base, files: Files): Promise<Row[]> {
  const { [mainEntry]: _was, ...before } = (await fetchAncestor(base.id, base.version)) ?? {};
  const { [mainEntry]: _is, ...after } = files;
  const withTexts = await textsToCompare(base, [before, after]);
  const rows = rowsBetween(withTexts(before), withTexts(after));
  return rows.map((row) => (isMarked(row.text) ? { ...row, text: words.notText } : row));
}

const show = modal("input");

/** Shows what a save would change, and takes a note for it. */
export function ReviewDialog({ team: { saving, merging }, question }: { team: Team; question: Question }) {
  const { base, busy, note } = useSlice(saving.store, (state) => state);
  const [rows, setRows] = useState<Row[]>();
  const [trouble, setTrouble] = useState<Notice>();
  useEffect(() => {
    changesSince(base, merging.files()).then(setRows, (error) => setTrouble({ tone: "danger", text: error.message }));
    void saving.work.obstacle().then((obstacle) => obstacle && setTrouble(obstacle));
  }, [base, merging, saving]);
  const deploying = question.purpose === "deploy";
  const blocked = busy || (deploying && trouble !== undefined);
  return (
    <dialog className="dialog comparing" ref={show} aria-labelledby="review-title" onClose={() => saving.ask()}>
      <form
        aria-busy={busy}
        onSubmit={(event) => {
          event.preventDefault();
          if (!blocked) void saving.answer(question.purpose, {});
        }}
      >
        <div className="dialog-header">
          <h2 id="review-title">{words.changesSince(base.version)}</h2>
        </div>
        <div className="dialog-body">
          {question.remark && (
            <div className="notice" data-tone="success">
              <Icon name="git-merge" />
              {question.remark}
            </div>
          )}
          {trouble && (
            <div className="notice" data-tone="warning" role="alert">
              <Icon name="triangle-alert" />
              {trouble.text}
            </div>
          )}
          {rows ? <Difference rows={rows} /> : !trouble && <Icon name="loader-circle" spin />}
          <div className="field">
            <label htmlFor="version-note">{words.note}</label>
            <input
              id="version-note"
              className="input"
              autoComplete="off"
              value={note ?? ""}
              onChange={({ target }) => saving.store.set({ note: target.value })}
              aria-invalid={question.refusal !== undefined}
              aria-describedby="version-note-help"
            />
            <p id="version-note-help" className={question.refusal ? "field-error" : "field-help"} aria-live="polite">
              {question.refusal ?? words.noteHelp}
            </p>
          </div>
        </div>
        <div className="dialog-footer">
          <button type="button" className="button ghost" onClick={() => saving.ask()}>
            {say.cancel}
          </button>
          <button type="submit" className="button primary" aria-disabled={blocked}>
            {deploying ? say.saveDialog.andDeploy : words.saveVersion}
          </button>
        </div>
      </form>
    </dialog>
  );
}

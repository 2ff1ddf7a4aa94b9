import { useId, useState } from "react";
import { isMarked } from "../files/package";
import { say } from "../messages";
import { modal } from "../panels/modal";
import { resolved } from "./merge/merge";
import { type Conflict, isConflict, type Lines } from "./merge/pieces";
import type { Dispute } from "./merging";
import { words } from "./messages";

const ways = ["mine", "theirs", "both", "edit"] as const;

interface Choice {
  way: (typeof ways)[number];
  lines: Lines;
}

function Side({ title, lines, other, kept }: { title: string; lines: Lines; other: Lines; kept?: boolean }) {
  const shared = new Set(other);
  return (
    <div className="conflict-side" data-kept={kept}>
      <h3>{title}</h3>
      {lines.length === 0 || isMarked(lines[0]) ? (
        <p className="muted small">{lines.length === 0 ? words.removedHere : words.notText}</p>
      ) : (
        <pre>
          {lines.map((line, i) => (
            <span key={i} data-differs={!shared.has(line)}>{`${line}\n`}</span>
          ))}
        </pre>
      )}
    </div>
  );
}

interface Props {
  conflict: Conflict;
  place: string;
  other: string;
  choice?: Choice;
  onChoose(choice: Choice): void;
}

function ConflictCard({ conflict: { mine, theirs }, place, other, choice, onChoose }: Props) {
  const name = useId();
  const lines = { mine, theirs, both: [...theirs, ...mine], edit: choice?.lines ?? mine };
  const keeps = (side: string) => (choice && choice.way !== "edit" ? [side, "both"].includes(choice.way) : undefined);
  return (
    <fieldset className="conflict">
      <legend className="mono">{place}</legend>
      <Side title={words.yours} lines={mine} other={theirs} kept={keeps("mine")} />
      <Side title={other} lines={theirs} other={mine} kept={keeps("theirs")} />
      <div className="conflict-ways">
        {ways.slice(0, isMarked(mine[0]) || isMarked(theirs[0]) ? 2 : undefined).map((way) => (
          <label key={way}>
            <input
              type="radio"
              name={name}
              required
              checked={choice?.way === way}
              onChange={() => onChoose({ way, lines: lines[way] })}
            />
            {words.ways[way]}
          </label>
        ))}
      </div>
      {choice?.way === "edit" && (
        <textarea
          className="input mono"
          aria-label={words.result}
          spellCheck={false}
          rows={Math.min(12, choice.lines.length + 1)}
          value={choice.lines.join("\n")}
          onChange={({ target }) => onChoose({ way: "edit", lines: target.value ? target.value.split("\n") : [] })}
        />
      )}
    </fieldset>
  );
}

const show = modal();

export function MergeDialog({ dispute: { merged, theirs, settle } }: { dispute: Dispute }) {
  const [choices, setChoices] = useState<ReadonlyMap<Conflict, Choice>>(new Map());
  const conflicts = merged.flatMap(({ path, pieces }) =>
    pieces.flatMap((conflict, at) =>
      isConflict(conflict)
        ? { conflict, key: `${path}:${at}`, place: conflict.path.join(" › ") || `${path} ${words.nearLine(at + 1)}` }
        : [],
    ),
  );
  return (
    <dialog className="dialog comparing" ref={show} aria-labelledby="merge-title" onClose={() => settle()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          settle(resolved(merged, (conflict) => choices.get(conflict)?.lines ?? conflict.mine));
        }}
      >
        <div className="dialog-header">
          <h2 id="merge-title">{words.conflicts(conflicts.length)}</h2>
        </div>
        <div className="dialog-body">
          <p className="muted">{words.conflictsHelp}</p>
          {conflicts.map(({ conflict, key, place }) => (
            <ConflictCard
              key={key}
              conflict={conflict}
              place={place}
              other={theirs}
              choice={choices.get(conflict)}
              onChoose={(choice) => setChoices(new Map(choices).set(conflict, choice))}
            />
          ))}
        </div>
        <div className="dialog-footer">
          <span className="muted small tally">{words.chosen(choices.size, conflicts.length)}</span>
          <button type="button" className="button ghost" onClick={() => settle()}>
            {say.cancel}
          </button>
          <button type="submit" className="button primary">
            {words.merge}
          </button>
        </div>
      </form>
    </dialog>
  );
}

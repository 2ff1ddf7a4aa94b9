import type { ComponentType } from "react";
import { Icon } from "../../canvas/Icon";
import type { Problem } from "../api";
import { say } from "../messages";

const listed = 200;

export function Severity({ of, children }: { of: Problem["severity"]; children?: string }) {
  return (
    <span className="severity" data-tone={of === "error" ? "danger" : "warning"}>
      <Icon name={of === "error" ? "circle-alert" : "triangle-alert"} />
      {children}
    </span>
  );
}

interface Props {
  problems: readonly Problem[];
  checked: boolean;
  blank?: boolean;
  open: boolean;
  /** Whether there are several files to tell apart. */
  withFiles?: boolean;
  /** Offers ways to mend a problem. */
  Fixes?: ComponentType<{ problem: Problem }>;
  onToggle: (open: boolean) => void;
  onChoose: (problem: Problem) => void;
}

export function ProblemPanel({ problems, checked, blank, open, withFiles, Fixes, onToggle, onChoose }: Props) {
  const errors = problems.filter((problem) => problem.severity === "error");
  const warnings = problems.filter((problem) => problem.severity !== "error");
  // A blueprint that has not been begun is not greeted with an error for being empty.
  const quiet = problems.length === 0 || (blank && problems.length === 1);

  return (
    <section className="problem-panel" aria-label={say.problems.title} aria-busy={!checked}>
      <button
        type="button"
        className="problem-summary"
        aria-expanded={open && !quiet}
        disabled={quiet}
        onClick={() => onToggle(!open)}
      >
        {quiet ? (
          <span className="severity" data-tone={blank ? "neutral" : "success"}>
            <Icon name="circle-check" />
            {say.problems.none}
          </span>
        ) : (
          <>
            {errors.length > 0 && <Severity of="error">{say.problems.errors(errors.length)}</Severity>}
            {warnings.length > 0 && <Severity of="warning">{say.problems.warnings(warnings.length)}</Severity>}
            <span className="problem-preview">{open ? "" : (errors[0] ?? warnings[0])?.message}</span>
            <Icon name={open ? "chevron-down" : "chevron-up"} />
          </>
        )}
      </button>
      {open && !quiet && (
        <ul>
          {[...errors, ...warnings].slice(0, listed).map((problem) => (
            <li key={JSON.stringify(problem)}>
              <button type="button" className="menu-item" onClick={() => onChoose(problem)}>
                <Severity of={problem.severity} />
                <span>
                  {problem.node && !problem.message.includes(problem.node) && <strong>{problem.node} </strong>}
                  {problem.message}
                </span>
                <span className="muted nowrap push">
                  {[
                    (withFiles || problem.foreign) && problem.file,
                    problem.range && say.problems.line(problem.range.start.line),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </button>
              {Fixes && <Fixes problem={problem} />}
            </li>
          ))}
          {problems.length > listed && <li className="menu-label">{say.problems.more(problems.length - listed)}</li>}
        </ul>
      )}
    </section>
  );
}

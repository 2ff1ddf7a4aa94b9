// Small pieces that the forms of standard TOSCA share.

import { type ReactNode, useState } from "react";
import { Icon } from "../../../canvas/Icon";
import { say } from "../../messages";
import { asDict, type Path, type Value } from "../../text/value";
import { Field } from "../Field";
import { FieldProblems } from "../FieldProblems";
import { useSubject } from "../subject";
import "./standard.css";

export function Section({ title, help, children }: { title: string; help?: string; children: ReactNode }) {
  return (
    <section className="form-section" aria-label={title}>
      <h3>{title}</h3>
      {help && <p className="field-help">{help}</p>}
      {children}
    </section>
  );
}

interface FoldProps {
  title: string;
  note?: string;
  /** What it holds. A problem in there opens it. */
  path: Path;
  open?: boolean;
  /** Stands at the end of its row, open or shut. */
  beside?: ReactNode;
  children: ReactNode;
}

/** A row that unfolds. */
export function Fold({ title, note, path, open, beside, children }: FoldProps) {
  const troubled = useSubject().problems.some(({ field }) => `${field}.`.startsWith(`${path.join(".")}.`));
  const [chosen, setChosen] = useState<boolean | undefined>(open || undefined);
  // Once a problem has opened it, mending that must not shut it under the person's hands.
  if (troubled && chosen === undefined) setChosen(true);
  return (
    <div className="fold">
      <div className="field-row">
        <button type="button" className="fold-title" aria-expanded={chosen === true} onClick={() => setChosen(!chosen)}>
          <Icon name={chosen ? "chevron-down" : "chevron-right"} />
          <strong>{title}</strong>
          <span title={note}>{note}</span>
        </button>
        {beside}
      </div>
      {chosen && <div className="field-nest">{children}</div>}
    </div>
  );
}

interface SelectProps {
  id: string;
  label: string;
  value: Value | undefined;
  choices: readonly string[];
  /** What stands for no choice. */
  none?: string;
  onChoose(choice: string): void;
}

/** A list that also has what is written, whatever that is. */
export function Select({ id, label, value, choices, none = say.field.notSet, onChoose }: SelectProps) {
  const written = String(value ?? "");
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} className="input small" value={written} onChange={({ target }) => onChoose(target.value)}>
        {[...new Set(["", ...choices, written])].map((choice) => (
          <option key={choice} value={choice}>
            {choice || none}
          </option>
        ))}
      </select>
    </div>
  );
}

interface AdderProps {
  label: string;
  /** Each value with its title. */
  options: readonly (readonly [string, string])[];
  onChoose(value: string): void;
}

/** A list whose choice adds something. */
export function Adder({ label, options, onChoose }: AdderProps) {
  if (options.length === 0) return null;
  return (
    <select className="input small" aria-label={label} value="" onChange={({ target }) => onChoose(target.value)}>
      <option value="">{label}</option>
      {options.map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
}

/** Keys that the form has no field for are shown all the same. */
export function OtherKeys({ path, value, known }: { path: Path; value: Value | undefined; known: readonly string[] }) {
  return Object.entries(asDict(value))
    .filter(([key]) => !known.includes(key))
    .map(([key, item]) => (
      <Field key={key} property={{ type: "any", literal: true }} path={[...path, key]} value={item} />
    ));
}

/** The problems of short forms, which no field's path matches. */
export function ProblemsAt({ paths }: { paths: readonly Path[] }) {
  const here = useSubject().problems.filter(({ field }) => paths.some((path) => path.join(".") === field));
  return <FieldProblems problems={here.map(({ problem }) => problem)} />;
}

import { useState } from "react";
import { Icon, IconButton } from "../../canvas/Icon";
import { useSlice } from "../../canvas/store";
import type { Problem } from "../api";
import { sectionPath, syntaxOf } from "../blueprint/syntax";
import { useSession, useSessionState } from "../context";
import { say } from "../messages";
import { Severity } from "../panels/ProblemPanel";
import { renderFlow } from "../text/render";
import { defaultStyle } from "../text/style";
import { at, type Path, type Value } from "../text/value";
import { DeclarationFields } from "./DeclarationFields";
import { deleteDeclared, heirOf, renameDeclared } from "./declarations";
import { FieldProblems } from "./FieldProblems";
import { signatureOf } from "./functions";
import { words } from "./messages";
import { openDeclarations, opened, type Section } from "./opened";
import { swap } from "./reorder";
import { TextBox } from "./TextBox";

const listedUses = 12;

interface Props {
  section: Section;
  name: string;
  previous?: string;
  next?: string;
  uses: readonly Path[];
  problems: readonly Problem[];
}

function summaryOf(section: Section, value: Value | undefined): string {
  if (section === "inputs") return String(at(value, ["type"]) ?? "");
  return renderFlow((section === "outputs" ? at(value, ["value"]) : value) ?? "", defaultStyle).slice(0, 120);
}

function Uses({ uses }: { uses: readonly Path[] }) {
  const session = useSession();
  const root = session.state.source.value;
  const show = (path: Path) => {
    openDeclarations();
    session.showInText(path);
  };
  if (uses.length === 0) return null;
  return (
    <div className="row chips">
      <span className="field-label">{words.usedBy}</span>
      {uses.slice(0, listedUses).map((path) => (
        <button
          key={path.join()}
          type="button"
          className="call"
          title={say.field.showInText}
          onClick={() => show(path)}
        >
          <span>
            {path
              .slice(syntaxOf(root).body.length + 1)
              .filter((step) => typeof step === "string" && step !== "properties" && !signatureOf(root, step))
              .join(".")}
          </span>
        </button>
      ))}
      {uses.length > listedUses && <span className="muted">{words.more(uses.length - listedUses)}</span>}
    </div>
  );
}

const focus = (selector: string) => requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());

/** One input, output, mapping or condition: a row that unfolds. */
export function Declaration({ section, name, previous, next, uses, problems }: Props) {
  const session = useSession();
  const root = useSessionState((state) => state.source.value);
  const open = useSlice(opened, (state) => state.name === name);
  const [deleting, setDeleting] = useState<string>();
  const path = [...sectionPath(root, section), name];
  const value = at(root, path);
  const rename = (typed: string) => {
    const done = session.perform(({ draft }) => renameDeclared(draft, section, name, typed.trim()));
    if (done) opened.set({ name: typed.trim() });
    return done;
  };
  const remove = () => {
    setDeleting(undefined);
    if (session.perform(({ draft }) => deleteDeclared(draft, section, name))) focus("#add-declaration");
  };
  const mover = (icon: string, label: (name: string) => string, other?: string) => (
    <IconButton
      icon={icon}
      label={label(name)}
      aria-disabled={other === undefined}
      onClick={() =>
        other !== undefined &&
        swap(session, path.slice(0, -1), name, other) &&
        focus(`[aria-label="${CSS.escape(label(name))}"]`)
      }
    />
  );
  return (
    <li className="declaration" data-name={name}>
      <div className="field-row">
        <button
          type="button"
          className="declaration-summary"
          aria-expanded={open}
          onClick={() => opened.set({ name: open ? undefined : name })}
        >
          <Icon name={open ? "chevron-down" : "chevron-right"} />
          <strong>{name}</strong>
          <code>{summaryOf(section, value)}</code>
          {problems.length > 0 && <Severity of={problems.some((p) => p.severity === "error") ? "error" : "warning"} />}
          {section !== "outputs" && <span className="muted nowrap">{words.uses(uses.length)}</span>}
        </button>
        {mover("arrow-up", words.up, previous)}
        {mover("arrow-down", words.down, next)}
        <IconButton
          icon="trash-2"
          label={words.delete(name)}
          onClick={uses.length > 0 ? () => setDeleting(name) : remove}
        />
      </div>
      {deleting === name && (
        <div className="declaration-body deleting" role="alert">
          <Uses uses={uses} />
          <p>{heirOf(root, section, name) === undefined ? words.deleteBreaks : words.deleteInlines}</p>
          <div className="row">
            <button type="button" className="button small danger" onClick={remove}>
              {say.inspector.delete}
            </button>
            <button type="button" className="button small" onClick={() => setDeleting(undefined)}>
              {say.cancel}
            </button>
          </div>
        </div>
      )}
      {open && (
        <div className="declaration-body">
          <div className="field">
            <label htmlFor="declaration-name">{words.name}</label>
            <TextBox id="declaration-name" value={name} onCommit={rename} />
          </div>
          <DeclarationFields section={section} path={path} value={value} />
          <FieldProblems problems={problems} />
          <Uses uses={uses} />
        </div>
      )}
    </li>
  );
}

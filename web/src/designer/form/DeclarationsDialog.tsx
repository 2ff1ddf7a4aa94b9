import { type KeyboardEvent, useMemo } from "react";
import { Icon, IconButton } from "../../canvas/Icon";
import { placeOf } from "../assist/place";
import { sectionPath } from "../blueprint/syntax";
import { pick } from "../catalog";
import { useSession, useSessionState } from "../context";
import { say } from "../messages";
import { modal } from "../panels/modal";
import { Declaration } from "./Declaration";
import { declare, usesIn } from "./declarations";
import { FormPreview } from "./FormPreview";
import { keysAt } from "./functions";
import { words } from "./messages";
import { openDeclarations, opened, type Section, sectionIcons, sectionsOf } from "./opened";
import { orderedKeys } from "./reorder";
import { sectionTypes } from "./schema";
import { InBlueprint } from "./subject";

const show = modal('[aria-expanded="true"], #add-declaration');

function Declarations({ section }: { section: Section }) {
  const session = useSession();
  const source = useSessionState((state) => state.source);
  const path = sectionPath(source.value, section);
  const problems = useSessionState((state) => state.problems).filter((problem) => {
    return path.every((step, depth) => placeOf(session, problem)?.path[depth] === step);
  });
  const uses = useMemo(() => usesIn(source.value, section), [source, section]);
  const names = orderedKeys(source, path);
  const add = () => {
    let name = "";
    const done = session.perform(({ draft }) => {
      name = declare(draft, section);
    });
    if (!done) return;
    opened.set({ name });
    requestAnimationFrame(() => document.querySelector<HTMLInputElement>("#declaration-name")?.select());
  };
  return (
    <InBlueprint>
      <p className="field-help">{pick(sectionTypes[section].help)}</p>
      <ul>
        {[...names.entries()].map(([place, name]) => (
          <Declaration
            // By place, so that renaming keeps the focus.
            key={place}
            section={section}
            name={name}
            previous={names[place - 1]}
            next={names[place + 1]}
            uses={uses.get(name) ?? []}
            problems={problems.filter((problem) => placeOf(session, problem)?.path[path.length] === name)}
          />
        ))}
      </ul>
      <button type="button" id="add-declaration" className="button small" onClick={add}>
        <Icon name="plus" />
        {words.add[section]}
      </button>
    </InBlueprint>
  );
}

export function DeclarationsDialog({ section }: { section: Section }) {
  const session = useSession();
  const { source, notice, broken, canUndo, canRedo } = useSessionState((state) => state);
  const close = () => {
    session.flush();
    openDeclarations();
  };
  // The page's own keys are off in a dialog, and a box with typing in it has an undo of its own.
  const undoKeys = (event: KeyboardEvent) => {
    const undoing = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!undoing || event.defaultPrevented || session.state.typing) return;
    event.preventDefault();
    if (event.shiftKey) session.redo();
    else session.undo();
  };
  return (
    <dialog
      className="dialog declarations"
      ref={show}
      aria-label={words.declarations}
      onClose={close}
      onKeyDown={undoKeys}
    >
      <div className="tabs">
        {sectionsOf(source.value).map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === section || undefined}
            onClick={() => openDeclarations(name)}
          >
            <Icon name={sectionIcons[name]} />
            {words.sections[name]}
            <span className="muted">{keysAt(source.value, sectionPath(source.value, name)).length}</span>
          </button>
        ))}
      </div>
      <div className="declarations-body">
        <fieldset className="inspector-body" disabled={broken}>
          <Declarations key={section} section={section} />
        </fieldset>
        {section === "inputs" && <FormPreview />}
      </div>
      <div className="dialog-footer">
        <IconButton icon="undo-2" label={say.undo} disabled={!canUndo} onClick={() => session.undo()} />
        <IconButton icon="redo-2" label={say.redo} disabled={!canRedo} onClick={() => session.redo()} />
        <p role="status" data-tone={notice?.tone}>
          {broken ? say.refuse.broken : notice?.text}
        </p>
        <button
          type="button"
          className="button primary"
          onClick={(event) => event.currentTarget.closest("dialog")?.close()}
        >
          {words.done}
        </button>
      </div>
    </dialog>
  );
}

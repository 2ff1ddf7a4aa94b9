// Deleting, after showing what else it changes.

import type { ReactNode } from "react";
import { Store, useSlice } from "../../canvas/store";
import { Change, Refusal } from "../blueprint/change";
import type { Cut } from "../blueprint/cutting";
import { deleteSelection } from "../blueprint/gestures";
import { type Impact, impactOf, type LostLink } from "../blueprint/impact";
import { useSession } from "../context";
import { say as common } from "../messages";
import { modal } from "../panels/modal";
import type { Session } from "../session";
import { say } from "./messages";

type Removal = "delete" | "cut";

const words = say.deleting;
const listedAtMost = 12;
const asking = new Store<{ question?: { ids: ReadonlySet<string>; impact: Impact; how: Removal } }>({});

export const lastCut = new Store<{ cut?: Cut }>({});

function remove(session: Session, ids: ReadonlySet<string>, how: Removal): void {
  let nodes = 0;
  const done = session.perform((change) => {
    const { source, diagram } = session.state;
    nodes = deleteSelection(change, ids);
    if (how !== "cut") return;
    const taken = diagram.nodes.filter(({ id }) => !change.scene.get(id));
    lastCut.set({ cut: { nodes: taken, before: source, after: change.draft.value } });
  });
  if (done && nodes > 1 && how === "delete")
    session.tell({ tone: "info", text: common.deleted(nodes), undoable: true });
}

function foresee(session: Session, ids: ReadonlySet<string>): Impact | undefined {
  if (!session.readText()) return undefined;
  const { source, diagram, broken } = session.state;
  try {
    return broken ? undefined : impactOf(new Change(source, diagram, session.catalog), ids);
  } catch (error) {
    // The deletion itself will be refused, and say why.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Deletes the selection, asking first if anything else would change. What is cut takes its contents along unasked. */
export function requestDelete(session: Session, how: Removal = "delete"): void {
  session.flush();
  const ids = session.state.selected;
  if (ids.size === 0) return;
  const impact = foresee(session, ids);
  const others = impact && [
    impact.references,
    impact.policyTargets,
    impact.outputs,
    impact.others,
    how === "cut" ? [] : impact.contained,
  ];
  if (impact && others?.some((list) => list.length > 0)) asking.set({ question: { ids, impact, how } });
  else remove(session, ids, how);
}

function Part<T>({ title, items, children }: { title: string; items: readonly T[]; children(item: T): ReactNode }) {
  if (items.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul>
        {items.slice(0, listedAtMost).map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
        {items.length > listedAtMost && <li className="muted">{words.more(items.length - listedAtMost)}</li>}
      </ul>
    </section>
  );
}

function lostLink({ from, property, target, required }: LostLink): ReactNode {
  return (
    <>
      {from.name} {property && <code>{property}</code>} <span className="muted">→ {target}</span>
      {required && (
        <span className="badge" data-tone="warning">
          {words.required}
        </span>
      )}
    </>
  );
}

const show = modal(".danger");

export function DeleteDialog() {
  const session = useSession();
  const question = useSlice(asking, (state) => state.question);
  if (!question) return null;
  const { chosen, contained, references, policyTargets, outputs, others } = question.impact;
  const [first] = chosen;
  const verb = question.how === "cut" ? say.cutting : words;
  return (
    <dialog
      className="dialog"
      ref={show}
      aria-labelledby="delete-title"
      onClose={() => asking.set({ question: undefined })}
    >
      <form method="dialog">
        <div className="dialog-header">
          <h2 id="delete-title">
            {first && chosen.length === 1 ? verb.title(first.name) : verb.titleOfSeveral(chosen.length)}
          </h2>
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list is scrolled by keyboard */}
        <div className="dialog-body impact" tabIndex={0}>
          <Part title={verb.contained} items={contained}>
            {(node) => (
              <>
                {node.name} <span className="muted">{session.catalog.titleOf(node.type)}</span>
              </>
            )}
          </Part>
          <Part title={words.references} items={references.toSorted((a, b) => Number(b.required) - Number(a.required))}>
            {lostLink}
          </Part>
          <Part title={words.policyTargets} items={policyTargets}>
            {lostLink}
          </Part>
          <Part title={words.outputs} items={outputs}>
            {(name) => <code>{name}</code>}
          </Part>
          <Part title={words.others} items={others}>
            {(path) => <code>{path}</code>}
          </Part>
          <p className="muted">{verb.undoable}</p>
        </div>
        <div className="dialog-footer">
          <button type="submit" className="button ghost">
            {common.cancel}
          </button>
          <button type="submit" className="button danger" onClick={() => remove(session, question.ids, question.how)}>
            {verb.confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}

import { useState } from "react";
import { Icon } from "../../canvas/Icon";
import { useSession, useSessionState } from "../context";
import { rowsBetween } from "./difference";
import { words } from "./messages";
import type { Action, AttributeChange, Preview, ResourceChange } from "./previewing";

const t = words.preview;
const tones: Record<Action, string> = {
  add: "success",
  change: "warning",
  replace: "replace",
  remove: "danger",
  import: "info",
  keep: "neutral",
};
const actions = Object.keys(tones) as Action[];
const gravestFirst: readonly Action[] = ["remove", "replace", "change", "add", "import", "keep"];
const maxListed = 200;

const maxLines = 60;

/** The lines of a text, such as a script, that changed. */
function Lines({ before, after }: Pick<AttributeChange, "before" | "after">) {
  const rows = rowsBetween(before === undefined ? {} : { "": before }, after === undefined ? {} : { "": after });
  return (
    <div className="mono preview-lines">
      {rows.slice(0, maxLines).map(({ kind, text }, i) => {
        const Line = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
        return (
          <Line key={i} className={Line === "span" ? "muted" : undefined}>
            {text}
          </Line>
        );
      })}
      {rows.length > maxLines && <em>{words.more(rows.length - maxLines)}</em>}
    </div>
  );
}

function Attribute({ change }: { change: AttributeChange }) {
  const { path, before, after, unknown, secret, forcesReplacement } = change;
  const shown = (value: string) => (secret ? t.secret : value || '""');
  return (
    <li>
      <span className="mono">{path}</span>
      {forcesReplacement && (
        <span className="badge" data-tone="replace">
          {t.forces}
        </span>
      )}
      {!unknown && `${before}${after}`.includes("\n") ? (
        <Lines before={before} after={after} />
      ) : (
        <div className="mono">
          {before !== undefined && <del>{shown(before)}</del>}
          {before !== undefined && (unknown || after !== undefined) && " → "}
          {unknown ? <em>{t.unknown}</em> : after !== undefined && <ins>{shown(after)}</ins>}
        </div>
      )}
    </li>
  );
}

function Details({ change: { type, reason, holdsData, attributes = [] } }: { change: ResourceChange }) {
  const telling = attributes.filter(({ unknown, forcesReplacement }) => !unknown || forcesReplacement);
  const later = attributes.filter((attribute) => !telling.includes(attribute)).map(({ path }) => path);
  const forcingFirst = telling.toSorted((a, b) => Number(b.forcesReplacement ?? 0) - Number(a.forcesReplacement ?? 0));
  return (
    <ul className="preview-attributes">
      <li className="muted mono">{type}</li>
      {holdsData && <li className="field-error">{t.holdsData}</li>}
      {reason && <li>{reason}</li>}
      {forcingFirst.map((attribute) => (
        <Attribute key={attribute.path} change={attribute} />
      ))}
      {later.length > 0 && <li className="muted">{t.later(later)}</li>}
    </ul>
  );
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

/** A plan's summary and its changes. Those of the selected node are open. */
export function PreviewChanges({ preview: { summary, changes = [] } }: { preview: Preview }) {
  const session = useSession();
  const selected = useSessionState((state) => state.selected);
  // A removed node cannot be selected, so it is opened here.
  const [opened, setOpened] = useState<string>();
  if (changes.length === 0) return <p className="muted">{t.noChanges}</p>;
  const isOpen = ({ nodeId = "", address }: ResourceChange) =>
    selected.size > 0 ? selected.size === 1 && selected.has(nodeId) : opened === address;
  const toggle = (change: ResourceChange) => {
    const id = isOpen(change) ? undefined : session.state.diagram.nodes.find(({ id }) => id === change.nodeId)?.id;
    setOpened(id || isOpen(change) ? undefined : change.address);
    session.select(id ? [id] : []);
    if (id) session.store.set({ wanted: { id } });
  };
  const listed = changes
    .toSorted((a, b) => gravestFirst.indexOf(a.action) - gravestFirst.indexOf(b.action))
    .filter((change, i) => i < maxListed || isOpen(change));
  return (
    <>
      <p className="preview-summary" role="status">
        {actions
          .filter((action) => summary[action] > 0)
          .map((action) => (
            <span key={action} className="badge" data-tone={tones[action]}>
              {t.count(summary[action], t.actions[action])}
            </span>
          ))}
      </p>
      <ul className="preview-changes">
        {listed.map((change) => (
          <li key={change.address} ref={isOpen(change) ? reveal : undefined}>
            <button type="button" className="menu-item" aria-expanded={isOpen(change)} onClick={() => toggle(change)}>
              <Icon name={isOpen(change) ? "chevron-down" : "chevron-right"} />
              <strong>
                {change.nodeName ?? change.address} {change.step && <span className="muted mono">{change.step}</span>}
              </strong>
              <span data-tone={tones[change.action]}>{t.actions[change.action]}</span>
            </button>
            {isOpen(change) && <Details change={change} />}
          </li>
        ))}
      </ul>
      {changes.length > listed.length && <p className="muted">{t.more(changes.length - listed.length)}</p>}
    </>
  );
}

// What a plan's review says of a node: its cost, and what hooks have against it.
import { useContext } from "react";
import type { DiagramNode, Mark } from "../canvas/diagram";
import { troubleOf } from "../canvas/folding";
import { Icon, IconButton } from "../canvas/Icon";
import { inPageLanguage } from "../canvas/language";
import { OverlayContext, type Trouble } from "../canvas/overlay";
import { useSlice } from "../canvas/store";
import "./remarks.css";

const say = inPageLanguage(
  { blocks: "Blocked", warns: "Warning", close: "Close", about: (name: string) => `Cost and findings of ${name}` },
  { blocks: "已阻止", warns: "警告", close: "关闭", about: (name) => `${name} 的费用与检查结果` },
);

const lookOf = (blocks?: boolean) =>
  blocks
    ? { tone: "danger", icon: "ban", label: say.blocks }
    : { tone: "warning", icon: "triangle-alert", label: say.warns };

export const hasRemarks = (mark?: Mark): mark is Mark => Boolean(mark?.cost || mark?.findings?.length);

/** Findings as troubles, which collapsed frames and painted diagrams show too. */
export function troublesIn(marks: ReadonlyMap<string, Mark>): Map<string, Trouble> {
  const troubles = new Map<string, Trouble>();
  for (const [id, { findings }] of marks) {
    if (!findings?.length) continue;
    const severity = findings.some(({ blocks }) => blocks) ? "error" : "warning";
    troubles.set(id, { severity, messages: findings.map(({ text }) => text) });
  }
  return troubles;
}

export function RemarkBadges({ id, folded }: { id: string; folded?: readonly string[] }) {
  const overlay = useContext(OverlayContext);
  const cost = useSlice(overlay, (state) => state.marks.get(id)?.cost);
  useSlice(overlay, (state) => (folded ? state.troubles : state.troubles.get(id)));
  const trouble = troubleOf(overlay.state.troubles, id, folded);
  const { tone, icon, label } = lookOf(trouble?.severity === "error");
  return (
    <>
      {trouble && (
        <span className="node-badge node-findings" data-tone={tone} title={trouble.messages.join("\n")}>
          <Icon name={icon} />
          {trouble.messages.length > 1 ? `${label} · ${trouble.messages.length}` : label}
        </span>
      )}
      {cost && <span className="node-badge node-cost">{cost}</span>}
    </>
  );
}

export function RemarkPanel({ node, onClose }: { node: DiagramNode; onClose(): void }) {
  const mark = useSlice(useContext(OverlayContext), (state) => state.marks.get(node.id));
  if (!hasRemarks(mark)) return null;
  const findings = new Map(mark.findings?.map((finding) => [`${finding.blocks} ${finding.text}`, finding]));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
    <section className="remarks" aria-label={say.about(node.name)} tabIndex={0}>
      <div className="remarks-title">
        <strong>{node.name}</strong>
        <IconButton icon="x" label={say.close} onClick={onClose} />
      </div>
      {[...findings].map(([key, { blocks, text }]) => {
        const { tone, icon, label } = lookOf(blocks);
        return (
          <div key={key}>
            <span className="badge" data-tone={tone}>
              <Icon name={icon} />
              {label}
            </span>
            <p>{text}</p>
          </div>
        );
      })}
      {mark.cost && (
        <div>
          <strong>{mark.cost}</strong>
          {mark.costNotes?.map((note) => (
            <p key={note} className="muted">
              {note}
            </p>
          ))}
        </div>
      )}
    </section>
  );
}

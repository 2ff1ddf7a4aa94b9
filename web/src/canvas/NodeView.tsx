import { Handle, Position } from "@xyflow/react";
import { memo, type ReactNode, useContext } from "react";
import { isFrame, ownName, shortType } from "./diagram";
import type { Face } from "./elements";
import { markOf, troubleOf } from "./folding";
import { Icon, IconButton, Tile } from "./Icon";
import { say } from "./messages";
import { OverlayContext } from "./overlay";
import { looks, StateBadge } from "./StateBadge";
import { useSlice } from "./store";
import { ViewContext } from "./view";

function FoldButton({ id, face: { name, folded } }: { id: string; face: Face }) {
  const view = useContext(ViewContext);
  return (
    <span className="node-fold nodrag nopan nokey">
      <IconButton
        icon={folded ? "chevrons-up-down" : "chevrons-down-up"}
        label={folded ? say.expand(name) : say.collapse(name)}
        aria-expanded={!folded}
        onClick={(event) => {
          event.stopPropagation();
          view.fold([id], !folded);
        }}
      />
    </span>
  );
}

interface Props {
  id: string;
  face: Face;
  /** More badges. */
  children?: ReactNode;
}

/** A card or a frame. */
export const NodeView = memo(function NodeView({ id, face, children }: Props) {
  const { folded, unknown } = face;
  const overlay = useContext(OverlayContext);
  const mark = useSlice(overlay, (state) => markOf(state, id, folded));
  const hint = useSlice(overlay, (state) => state.hints.get(id));
  // A collapsed frame shows others' problems too, so it follows them all.
  useSlice(overlay, (state) => (folded ? state.troubles : state.troubles.get(id)));
  const trouble = troubleOf(overlay.state.troubles, id, folded);
  const type = shortType(face.type);
  const subtitle = folded
    ? say.inside(folded.length)
    : unknown
      ? say.unknownType
      : face.detail || type.replace(/^tosca\.(nodes|policies|groups)\./, "");
  const tooltip = [face.name, unknown ? say.whyUnknown(face.type) : type, face.detail];

  return (
    <div
      className={isFrame(face) ? "node frame" : folded ? "node leaf folded" : "node leaf"}
      data-node-name={face.name}
      data-state={mark?.state ?? ""}
      data-tone={mark && looks[mark.state].tone}
      data-category={face.category}
      data-unknown={unknown}
      data-undeployable={face.undeployable}
      data-policy={face.policy}
      data-inner={face.inner}
      data-dim={face.dim}
      data-trouble={trouble?.severity}
      data-drop={hint}
    >
      <div className="node-title" title={tooltip.filter(Boolean).join("\n")}>
        <Tile icon={face.icon || "box"} category={face.category} />
        <span className="node-text">
          <strong>{ownName(id, face.name)}</strong>
          <span>{subtitle}</span>
          {unknown && <span>{type}</span>}
        </span>
      </div>
      {face.container && <FoldButton id={id} face={face} />}
      {mark && <StateBadge mark={mark} />}
      {children}
      {face.undeployable && !mark && (
        <span
          className="node-badge node-undeployable"
          data-tone="neutral"
          role="img"
          aria-label={say.undeployable}
          title={say.undeployable}
        >
          <Icon name="ban" />
        </span>
      )}
      {trouble && !mark && (
        <span
          className="node-badge node-trouble"
          data-tone={trouble.severity === "error" ? "danger" : "warning"}
          title={trouble.messages.join("\n")}
        >
          <Icon name={trouble.severity === "error" ? "circle-alert" : "triangle-alert"} />
          {trouble.messages.length}
        </span>
      )}
      {/* React Flow draws no edge without a handle. The router, not this, decides where edges end. */}
      <Handle id="anchor" className="anchor" type="source" position={Position.Top} isConnectable={false} />
    </div>
  );
});

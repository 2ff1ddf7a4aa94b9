import type { EdgeProps } from "@xyflow/react";
import { memo } from "react";
import type { FlowEdge } from "./elements";
import { pathsOf } from "./route";

export const EdgeView = memo(function EdgeView({ data }: EdgeProps<FlowEdge>) {
  if (!data) return null;
  const { edge, route, title, names, trouble, dim } = data;
  const { line, arrow } = pathsOf(route.points);
  const { label } = route;
  return (
    <g
      className="edge"
      data-kind={edge.kind}
      data-matched={edge.matched}
      data-from={names[0]}
      data-to={names[1]}
      data-trouble={trouble}
      data-dim={dim}
    >
      <title>{title}</title>
      <path className="edge-reach" d={line} />
      <path className="edge-line" d={line} />
      <path className="edge-arrow" d={arrow} />
      {label && (
        <>
          <rect {...label.box} rx={label.box.height / 2} />
          <text x={label.box.x + label.box.width / 2} y={label.box.y + label.box.height / 2}>
            {label.text}
          </text>
        </>
      )}
    </g>
  );
});

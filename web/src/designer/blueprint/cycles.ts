import type { DiagramNode } from "../../canvas/diagram";
import { say } from "../messages";
import type { Value } from "../text/value";
import { Refusal } from "./change";
import { linksOf } from "./references";

export function refuseCycle(root: Value, from: DiagramNode, to: DiagramNode): void {
  const reached = new Set([to.name]);
  for (const next of reached) for (const { target } of linksOf(root, next)) reached.add(target);
  if (!from.policy && reached.has(from.name)) throw new Refusal(say.refuse.cycle(from.name, to.name));
}

// What deleting would change besides the things that were chosen.
import type { DiagramNode } from "../../canvas/diagram";
import { propertyAt } from "../catalog";
import { children } from "../text/value";
import type { Change } from "./change";
import { deleteSelection } from "./gestures";
import { callPathsOf, linksOf, propertiesPath, referencesIn } from "./references";

export interface LostLink {
  from: DiagramNode;
  target: string;
  property?: string;
  /** A required property is left empty. */
  required: boolean;
}

export interface Impact {
  chosen: DiagramNode[];
  contained: DiagramNode[];
  references: LostLink[];
  policyTargets: LostLink[];
  outputs: string[];
}

/** Finds out by deleting, so `trial` is a change that is then thrown away. */
export function impactOf(trial: Change, ids: ReadonlySet<string>): Impact {
  const { draft, scene, catalog } = trial;
  const before = draft.value;
  const chosen = [...ids].flatMap((id) => scene.get(id) ?? []);
  const doomed = scene.outermost(ids).flatMap((node) => scene.family(node.id));
  const names = new Set(doomed.filter((node) => !node.policy).map((node) => node.name));
  const outputs = children(draft.get(["outputs"]))
    .filter(([, output]) => referencesIn(before, output).some(({ target }) => names.has(target)))
    .map(([name]) => String(name));
  deleteSelection(trial, ids);

  const lost = scene.descendants().flatMap((from) => {
    const [type, properties] = [catalog.get(from.type), propertiesPath(before, from)];
    return linksOf(before, from)
      .filter(({ target }) => names.has(target))
      .map((link) => {
        const required = callPathsOf(before, from, link).some((path) => {
          const gone = path.findIndex((_, index) => draft.get(path.slice(0, index + 1)) === undefined);
          const emptied = type && gone >= 0 ? propertyAt(type, path.slice(properties.length, gone + 1)) : undefined;
          return emptied?.required === true && emptied.default === undefined;
        });
        return { from, ...link, required };
      });
  });
  const isTarget = ({ from, property }: LostLink) => from.policy && !property;
  return {
    chosen,
    contained: doomed.filter((node) => !ids.has(node.id)),
    references: lost.filter((link) => !isTarget(link)),
    policyTargets: lost.filter(isTarget),
    outputs,
  };
}

// What deleting would change besides the things that were chosen.

import type { DiagramNode } from "../../canvas/diagram";
import { propertyAt } from "../catalog";
import { children } from "../text/value";
import type { Change } from "./change";
import { deleteSelection } from "./gestures";
import { mentionsOf } from "./mentions";
import { callPathsOf, linksOf, propertiesPath, referencesIn } from "./references";
import { assignedIn } from "./requirements";
import { sectionPath, syntaxOf } from "./syntax";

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
  /** The paths of what else names them in a standard blueprint: operations, copies, workflows and mappings. */
  others: string[];
}

/** Finds out by deleting, so `trial` is a change that is then thrown away. */
export function impactOf(trial: Change, ids: ReadonlySet<string>): Impact {
  const { draft, scene, catalog } = trial;
  const before = draft.value;
  const chosen = [...ids].flatMap((id) => scene.get(id) ?? []);
  const doomed = scene.outermost(ids).flatMap((node) => scene.family(node.id));
  const names = new Set(doomed.filter((node) => !node.policy).map((node) => node.name));
  const groups = new Set(doomed.filter((node) => node.group).map((node) => node.name));
  const outputs = children(draft.get(sectionPath(before, "outputs")))
    .filter(([, output]) => referencesIn(before, output).some(({ target }) => names.has(target)))
    .map(([name]) => String(name));
  const others = mentionsOf(before, doomed)
    .map(({ entry }) => entry.slice(syntaxOf(before).body.length))
    .filter(([section, name, ...rest]) => {
      const steps = section === "policies" ? rest.slice(1) : rest;
      const isLink =
        ["properties", "targets", "members"].includes(String(steps[0])) ||
        (steps[0] === "requirements" && steps.length === 2);
      const isOwner = ["node_templates", "policies", "groups"].includes(String(section));
      return (
        section !== "outputs" && !(isOwner && isLink) && !(section === "node_templates" && names.has(String(name)))
      );
    })
    .map((path) => path.join("."));
  deleteSelection(trial, ids);

  const lost = scene.descendants().flatMap((from) => {
    const [type, properties] = [catalog.get(from.type), propertiesPath(before, from)];
    return linksOf(before, from)
      .filter(({ target }) => names.has(target) || (from.policy && groups.has(target)))
      .map((link) => {
        const required = callPathsOf(before, from, link).some((path) => {
          const gone = path.findIndex((_, index) => draft.get(path.slice(0, index + 1)) === undefined);
          const emptied = type && gone >= 0 ? propertyAt(type, path.slice(properties.length, gone + 1)) : undefined;
          return emptied?.required === true && emptied.default === undefined;
        });
        const least = type?.links.find(({ property }) => property === link.property)?.least ?? 0;
        return {
          from,
          ...link,
          required: required || assignedIn(draft.value, from.name, link.property ?? "").length < least,
        };
      });
  });
  const isTarget = ({ from, property }: LostLink) => from.policy && !property;
  return {
    chosen,
    contained: doomed.filter((node) => !ids.has(node.id)),
    references: lost.filter((link) => !isTarget(link)),
    policyTargets: lost.filter(isTarget),
    outputs,
    others: [...new Set(others)],
  };
}

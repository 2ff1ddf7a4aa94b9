// The inputs, mappings and conditions that a part of a blueprint needs.
import { at, children, isList, type Path, type Value } from "../text/value";
import { callOf, sectionPath } from "./syntax";

export const declaringSections = ["inputs", "mappings", "conditions"] as const;

export interface Use {
  section: (typeof declaringSections)[number];
  name: string;
  namePath: Path;
}

/** Which section a function's arguments name, and whether all of them may or only the first. */
const naming: Record<string, [Use["section"], "first" | "all"]> = {
  get_input: ["inputs", "first"],
  get_in_map: ["mappings", "first"],
  cond_if: ["conditions", "first"],
  cond_not: ["conditions", "first"],
  cond_and: ["conditions", "all"],
  cond_or: ["conditions", "all"],
};

/** The uses in one entry of a section, such as a node or a condition. */
export function usesIn(root: Value, entry: Value | undefined): Use[] {
  const found: Use[] = [];
  const note = (section: Use["section"], namePath: Path) => {
    const name = at(entry, namePath);
    if (typeof name === "string" || typeof name === "number") found.push({ section, name: String(name), namePath });
  };
  const visit = (value: Value | undefined, path: Path): void => {
    const call = callOf(root, value);
    const [section, which] = (call && naming[call.name]) ?? [];
    if (call && section) {
      const steps = isList(call.argument) ? [...call.argument.keys()].map((index) => [index]) : [[]];
      for (const step of which === "all" ? steps : steps.slice(0, 1)) note(section, [...path, call.key, ...step]);
    }
    for (const [step, child] of children(value)) visit(child, [...path, step]);
  };
  note("conditions", ["condition"]);
  visit(entry, []);
  return found;
}

/** The declarations that some entries need, however indirectly. Each comes after those that it needs itself. */
export function declarationsFor(root: Value, entries: readonly (Value | undefined)[]): Use[] {
  const seen = new Set<string>();
  const ordered: Use[] = [];
  const visit = (entry: Value | undefined): void => {
    for (const use of usesIn(root, entry)) {
      const [key, declared] = [`${use.section}.${use.name}`, at(root, [...sectionPath(root, use.section), use.name])];
      if (seen.has(key) || declared === undefined) continue;
      seen.add(key);
      visit(declared);
      ordered.push(use);
    }
  };
  entries.forEach(visit);
  return ordered;
}

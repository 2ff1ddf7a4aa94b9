// The type definitions and relationship templates that a part of a standard blueprint names.
import { at, children, isDict, type Path, type Value } from "../text/value";
import { sectionPath, syntaxOf } from "./syntax";

const kinds = ["data", "artifact", "capability", "interface", "relationship", "node", "group", "policy"];

/** Where the definitions that some entries need are written, however indirectly they need them. */
export function definitionsFor(root: Value, entries: readonly (Value | undefined)[]): Path[] {
  if (!syntaxOf(root).standard) return [];
  const sections = [...kinds.map((kind) => [`${kind}_types`]), sectionPath(root, "relationship_templates")].filter(
    (section) => isDict(at(root, section)),
  );
  const seen = new Set<string>();
  const found: Path[] = [];
  // A name stands under many keys. Taking any string for one may bring a definition too many, but never too few.
  const visit = (value: Value | undefined): void => {
    for (const [, child] of children(value)) visit(child);
    if (typeof value !== "string" || seen.has(value)) return;
    seen.add(value);
    for (const path of sections.map((section) => [...section, value])) {
      if (at(root, path) === undefined) continue;
      found.push(path);
      visit(at(root, path));
    }
  };
  entries.forEach(visit);
  return found;
}

// Standard nodes that take their keys from another, by `copy`.
import type { Draft } from "../text/draft";
import { asDict, at, type Dict, isDict, type Value } from "../text/value";
import { callOf, sectionPath, syntaxOf } from "./syntax";

const nodeAt = (root: Value, name: string) => at(root, [...sectionPath(root, "node_templates"), name]);

/** The name of the node that one is a copy of. */
export function originalOf(root: Value, name: string): string | undefined {
  const original = syntaxOf(root).standard ? at(nodeAt(root, name), ["copy"]) : undefined;
  return original === undefined || !isDict(nodeAt(root, String(original))) ? undefined : String(original);
}

function merged(root: Value, under: Dict, over: Dict): Dict {
  const kept = Object.entries(over).map(([key, own]) => {
    const taken = at(under, [key]);
    return [
      key,
      isDict(own) && isDict(taken) && !callOf(root, own) && !callOf(root, taken) ? merged(root, taken, own) : own,
    ];
  });
  return { ...under, ...Object.fromEntries(kept) };
}

/** A node with what it copies. Metadata, which holds an identity, is its own alone. */
export function withCopied(root: Value, name: string, seen: readonly string[] = []): Dict {
  const original = originalOf(root, name);
  if (original === undefined || seen.includes(name)) return asDict(nodeAt(root, name));
  const { copy: _, ...own } = asDict(nodeAt(root, name));
  const { metadata: __, ...taken } = withCopied(root, original, [...seen, name]);
  return merged(root, taken, own);
}

/** Makes a node stand alone, if it is a copy of one that `isGone`. */
export function writeOutCopy(draft: Draft, name: string, isGone: (original: string) => boolean): void {
  const original = originalOf(draft.value, name);
  if (original === undefined || !isGone(original)) return;
  draft.set([...sectionPath(draft.value, "node_templates"), name], withCopied(draft.value, name));
}

/** The node whose list of requirements is that of a node: itself, or one that it copies. */
export function requirerOf(root: Value, name: string): string {
  const seen = new Set([name]);
  for (const next of seen) {
    if (at(nodeAt(root, next), ["requirements"]) !== undefined) return next;
    seen.add(originalOf(root, next) ?? next);
  }
  return name;
}

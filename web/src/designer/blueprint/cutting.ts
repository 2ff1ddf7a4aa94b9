// Giving back what a cut took from the rest of the blueprint, once it is pasted there again.
import type { DiagramNode } from "../../canvas/diagram";
import type { Source } from "../text/source";
import { at, children, isDict, isList, type Path, same, type Value } from "../text/value";
import type { Change } from "./change";
import { quote, writeLike } from "./quoting";
import { pathOf } from "./references";
import { openSection, sectionPath, syntaxOf } from "./syntax";

export interface Cut {
  /** The nodes that were taken, and the blueprint on either side of that. */
  nodes: readonly DiagramNode[];
  before: Source;
  after: Value;
}

/** Undoes what the cut did at a path, wherever nobody has changed that since. */
function restore(change: Change, cut: Cut, path: Path): void {
  const { draft } = change;
  const [before, after, now] = [at(cut.before.value, path), at(cut.after, path), draft.get(path)];
  if (before === undefined || same(before, after)) return;
  if (isDict(before) && isDict(after) && isDict(now)) {
    for (const key of Object.keys(before)) restore(change, cut, [...path, key]);
  } else if (now === after || same(now, after)) draft.set(path, before);
}

/** After a paste: if it has brought back all that was cut, references, policy targets and outputs come back too. */
export function restoreUses(change: Change, cut: Cut, presentBefore: ReadonlySet<string>): void {
  const { draft, scene } = change;
  const isBack = ({ id, name }: DiagramNode) => !presentBefore.has(id) && scene.get(id)?.name === name;
  if (cut.nodes.length === 0 || !cut.nodes.every(isBack)) return;
  const untouched = draft.value;
  const before = cut.before.value;
  for (const section of syntaxOf(before).sections) {
    const path = sectionPath(before, section);
    if (isList(at(before, path))) {
      restore(change, cut, path);
      continue;
    }
    for (const [key, entry] of children(at(before, path))) {
      if (at(cut.after, [...path, key]) === undefined && draft.get([...path, key]) === undefined) {
        openSection(draft, section);
        writeLike(quote(cut.before, [...path, key]), entry);
      }
      restore(change, cut, [...path, key]);
    }
  }
  for (const node of scene.descendants()) {
    if (draft.get(pathOf(draft.value, node)) !== at(untouched, pathOf(untouched, node))) change.linksChanged(node.id);
  }
}

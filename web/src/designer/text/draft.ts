import { entriesOf, extentEnd, isBlockCollection } from "./entries";
import { lineStart } from "./lines";
import type { History } from "./reconcile";
import { type Edit, rewrite } from "./rewrite";
import { EditError, type Source } from "./source";
import { spread } from "./spread";
import { asDict, asList, at, isDict, isList, type Path, same, type Value } from "./value";

export type { Edit };

/**
 * Any number of changes to what a text means, written into it in one pass. A change reaches only the place that its
 * path names, even when aliases or merge keys share that place with others.
 */
export class Draft {
  value: Value;

  constructor(
    private readonly source: Source,
    private readonly history: History = { indices: new WeakMap(), oldNames: new WeakMap() },
  ) {
    this.value = source.value;
  }

  get(path: Path): Value | undefined {
    return at(this.value, path);
  }

  /** Sets a value, making the maps and lists that lead to it. A new key goes last, or before the first of `before`. */
  set(path: Path, value: Value, before: readonly string[] = []): void {
    const step = path.at(-1);
    if (step === undefined) {
      this.value = value;
      return;
    }
    const parentPath = path.slice(0, -1);
    const parent = this.get(parentPath);
    if (at(parent, [step]) === value) return;
    if (typeof step === "number") {
      const list = asList(parent);
      if (step >= list.length) this.insert(path, value);
      else this.setList(parentPath, list.with(step, value), this.indicesAt(parentPath));
      return;
    }
    const dict = asDict(parent);
    if (Object.hasOwn(dict, step) || before.length === 0) {
      this.setDict(parentPath, { ...dict, [step]: value });
      return;
    }
    const entries = Object.entries(dict);
    const place = entries.findIndex(([key]) => before.includes(key));
    this.setDict(
      parentPath,
      Object.fromEntries(entries.toSpliced(place < 0 ? entries.length : place, 0, [step, value])),
    );
  }

  /** Inserts into a list, at the index that ends the path. */
  insert(path: Path, value: Value): void {
    const listPath = path.slice(0, -1);
    const index = Number(path.at(-1));
    const list = asList(this.get(listPath));
    this.setList(listPath, list.toSpliced(index, 0, value), this.indicesAt(listPath).toSpliced(index, 0, -1));
  }

  append(listPath: Path, value: Value): void {
    this.insert([...listPath, asList(this.get(listPath)).length], value);
  }

  /** Deletes a key or an item, if it is there. */
  delete(path: Path): void {
    const step = path.at(-1);
    if (step === undefined || this.get(path) === undefined) return;
    const parentPath = path.slice(0, -1);
    const parent = this.get(parentPath);
    if (isList(parent)) {
      const index = Number(step);
      this.setList(parentPath, parent.toSpliced(index, 1), this.indicesAt(parentPath).toSpliced(index, 1));
    } else {
      this.setDict(parentPath, Object.fromEntries(Object.entries(asDict(parent)).filter(([key]) => key !== step)));
    }
  }

  /** Whether the text has a comment line between or around the entries of the collection under a key. */
  hadCommentAmong(path: Path): boolean {
    const { tree, rest } = this.source.treeAround(path);
    const { from, node, exact } = tree.locate(rest);
    if (!exact || !node || !isBlockCollection(node)) return false;
    const { text } = tree;
    const entries = entriesOf(node);
    const starts = [from, ...entries.map((entry) => extentEnd(text, entry))];
    const end = extentEnd(text, { node, from, to: entries.at(-1)?.to ?? from, props: [] });
    const ends = [...entries.map((entry) => lineStart(text, entry.from)), end];
    return starts.some((start, index) => /^[ \t]*#/m.test(text.slice(start, ends[index])));
  }

  /** Renames the key that ends the path. The new name must be free. */
  rename(path: Path, name: string): void {
    const parentPath = path.slice(0, -1);
    const parent = this.get(parentPath);
    const old = String(path.at(-1));
    if (!isDict(parent) || !Object.hasOwn(parent, old) || old === name) return;
    if (Object.hasOwn(parent, name)) throw new EditError("unsupported");
    const renamed = Object.fromEntries(Object.entries(parent).map(([key, item]) => [key === old ? name : key, item]));
    const oldNames = new Map(this.history.oldNames.get(parent));
    const first = oldNames.get(old) ?? old;
    oldNames.delete(old);
    for (const [key, was] of oldNames) if (was === first) oldNames.delete(key);
    this.history.oldNames.set(renamed, oldNames.set(name, first));
    this.set(parentPath, renamed);
  }

  /** Writes the changes. The result is read back, and an EditError is thrown rather than return text that means something else. */
  finish(): Edit {
    const { source, value } = this;
    if (value === source.value) return { splices: [], source, unshared: [] };
    return rewrite(source, value, this.history);
  }

  /**
   * The same changes, made in the anchors that they touch and so in every use of those, or undefined when they touch
   * nothing that is shared. What stands at the `own` paths stays as this draft has it.
   */
  everywhere(own: () => readonly Path[]): { draft: Draft; anchors: string[] } | undefined {
    const { source } = this;
    if (!source.hasAliases || this.value === source.value) return undefined;
    const draft = new Draft(source, this.history);
    const copyOwn = (from: Value) => {
      for (const path of own()) {
        const value = at(from, path);
        if (value === undefined) draft.delete(path);
        else if (!same(draft.get(path), value)) draft.set(path, value);
      }
    };
    draft.value = this.value;
    copyOwn(source.value);
    const { value, anchors } = spread(source.tree, draft.value, this.history);
    draft.value = value;
    copyOwn(this.value);
    return same(draft.value, this.value) ? undefined : { draft, anchors };
  }

  private indicesAt(path: Path): readonly number[] {
    const list = asList(this.get(path));
    return this.history.indices.get(list) ?? [...list.keys()];
  }

  private setList(path: Path, list: readonly Value[], indices: readonly number[]): void {
    this.history.indices.set(list, indices);
    this.set(path, list);
  }

  private setDict(path: Path, dict: Record<string, Value>): void {
    const oldNames = this.history.oldNames.get(asDict(this.get(path)));
    if (oldNames) this.history.oldNames.set(dict, oldNames);
    this.set(path, dict);
  }
}

import { type Alias, isAlias, isMap, isScalar, isSeq, type Pair, type ParsedNode, parseDocument } from "yaml";
import { asDict, type Dict, dictOf, isList, Numeral, type Path, type Value } from "./value";

/** The text cannot be read, or the edit cannot be written into it without changing something else. */
export class EditError extends Error {
  constructor(readonly reason: "broken" | "unsupported") {
    super(`cannot edit: ${reason}`);
  }
}

export type SourcePair = Pair<ParsedNode | null, ParsedNode | null>;

// The server's limit. Values share what aliases share, but a walk over them would not.
export const maxNodes = 2_000_000;

export function keyOf(pair: SourcePair): string {
  return isScalar(pair.key) ? (pair.key.source ?? "") : String(pair.key);
}

export function isMerge(pair: SourcePair): boolean {
  return isScalar(pair.key) && pair.key.type === "PLAIN" && pair.key.source === "<<";
}

/** What the value of a merge key brings in. Of several maps, the first wins. */
export function inherited(value: Value | undefined): Dict {
  const maps = isList(value) ? value.toReversed() : [value];
  return Object.fromEntries(maps.flatMap((map) => Object.entries(asDict(map))));
}

/** One text, parsed whole: where each part stands and what it means. */
export class Tree {
  readonly root: ParsedNode | null;
  readonly value: Value;
  /** The node that each alias stands for. */
  readonly targets = new Map<Alias, ParsedNode>();
  private readonly values = new Map<ParsedNode, Value>();
  private readonly anchors = new Map<string, ParsedNode>();
  private readonly sizes = new Map<ParsedNode, number>();
  /** How many nodes it has, with aliases written out. */
  size = 0;

  /** Throws an EditError when the text is not one well-formed document. */
  constructor(readonly text: string) {
    const document = parseDocument(text, {
      keepSourceTokens: true,
      uniqueKeys: false,
      prettyErrors: false,
      schema: "core",
      merge: false,
      resolveKnownTags: false,
    });
    // The parser says this of a key in brackets that follows another entry, though it reads it rightly.
    if (document.errors.some(({ message }) => message !== "Map comment with trailing content"))
      throw new EditError("broken");
    this.root = document.contents;
    this.value = this.read(this.root);
  }

  /** Like the constructor, but gives undefined for broken text. */
  static tryParse(text: string): Tree | undefined {
    try {
      return new Tree(text);
    } catch (error) {
      // A RangeError is nesting deeper than the call stack.
      if (error instanceof EditError || error instanceof RangeError) return undefined;
      throw error;
    }
  }

  meaning(node: ParsedNode | null): Value {
    return node ? (this.values.get(node) ?? null) : null;
  }

  /** The deepest part of the path that is written out in the text, and whether that is the whole path. */
  locate(path: Path): { from: number; node: ParsedNode | null; exact: boolean } {
    let node = this.root;
    let from = node?.range[0] ?? 0;
    for (const step of path) {
      const pair: SourcePair | undefined = isMap(node) ? node.items.findLast((p) => keyOf(p) === step) : undefined;
      const item = isSeq(node) && typeof step === "number" ? node.items[step] : undefined;
      const start = pair?.key ?? item;
      if (!start) return { from, node, exact: false };
      from = start.range[0];
      node = pair ? pair.value : start;
    }
    return { from, node, exact: true };
  }

  /** The key, in the map at the path, whose entry holds the offset. */
  keyAt(path: Path, offset: number): string | undefined {
    const { node, exact } = this.locate(path);
    if (!exact || !isMap(node) || offset > node.range[1]) return undefined;
    const lineEnd = this.text.indexOf("\n", offset);
    const reach = node.flow || lineEnd < 0 ? offset : lineEnd;
    const pair = node.items.findLast((item) => item.key.range[0] <= reach);
    return pair && offset < (pair.value ?? pair.key).range[1] ? keyOf(pair) : undefined;
  }

  private read(node: ParsedNode | null): Value {
    if (!node) return null;
    const before = this.size++;
    if (node.anchor) this.anchors.set(node.anchor, node);
    const value = this.interpret(node);
    if (this.size > maxNodes) throw new EditError("broken");
    if (node.anchor) this.sizes.set(node, this.size - before);
    this.values.set(node, value);
    return value;
  }

  private interpret(node: ParsedNode): Value {
    if (isAlias(node)) {
      const target = this.anchors.get(node.source);
      const size = target && this.sizes.get(target);
      if (!target || size === undefined) throw new EditError("broken");
      this.size += size;
      this.targets.set(node, target);
      return this.meaning(target);
    }
    if (isSeq(node)) return node.items.map((item) => this.read(item));
    if (isMap(node)) {
      const merged: [string, Value][] = [];
      const own: [string, Value][] = [];
      for (const pair of node.items) {
        this.read(pair.key);
        const value = this.read(pair.value);
        if (isMerge(pair)) merged.push(...Object.entries(inherited(value)));
        else own.push([keyOf(pair), value]);
      }
      return dictOf([...merged, ...own]);
    }
    const { value, source } = node;
    // Infinity and NaN are text to the server, as JSON cannot hold them.
    if (typeof value === "number" && !Number.isFinite(value)) return source;
    if (typeof value === "number") return String(value) === source ? value : new Numeral(source);
    return value === null || typeof value === "boolean" ? value : String(value);
  }
}

// Finds a mapping's entries by their indentation alone, so that a text with errors in it still merges.
import { v5 as nameId } from "uuid";
import { idKey } from "../../blueprint/flatLayout";
import type { Lines } from "./pieces";

export interface Entry {
  key: string;
  /** The comments and blank lines above it. */
  lead: Lines;
  /** Its first line, up to the colon and after it. */
  label: string;
  rest: string;
  body: string[];
}

export interface Mapping {
  indent?: number;
  entries: Map<string, Entry>;
  /** What follows the last entry: comments, blank lines and a closing brace. */
  tail: Lines;
}

const keyed = /^( *("[^"]*"|'[^']*'|[^\s#"'{[\]}?-][^:#]*?) *:)(\s.*|)$/;

export const linesOf = ({ lead, label, rest, body }: Entry): Lines => [...lead, label + rest, ...body];

/** Gives nothing for lines that are not a mapping with one key to a line. */
export function readMapping(lines: Lines): Mapping | undefined {
  const entries = new Map<string, Entry>();
  let indent: number | undefined;
  let entry: Entry | undefined;
  let waiting: string[] = [];
  for (const line of lines) {
    const depth = line.search(/\S/);
    const within = entry && indent !== undefined && depth > indent;
    const closes = /^\s*[}\]]/.test(line);
    if (!within && (depth < 0 || line[depth] === "#" || (closes && (indent === undefined || depth < indent)))) {
      waiting.push(line);
      continue;
    }
    indent ??= depth;
    if (entry && (within || (depth === indent && (closes || /^\s*-( |$)/.test(line))))) {
      for (const held of waiting) entry.body.push(held);
      entry.body.push(line);
    } else {
      const [, label, written, rest = ""] = line.match(keyed) ?? [];
      const key = written?.replace(/^(["'])(.*)\1$/, "$2");
      if (!label || key === undefined || depth !== indent || entries.has(key)) return undefined;
      entry = { key, lead: waiting, label, rest, body: [] };
      entries.set(key, entry);
    }
    waiting = [];
  }
  return { indent, entries, tail: waiting };
}

/** Beyond this many pairs of a key that went and a key that came, none is taken for a rename. */
const maxPairs = 10_000;

/** A side's entries by the key that they had in the base. One that was renamed is known by its body. */
export function byBaseKey(base: Mapping, side: Mapping): Map<string, Entry> {
  const gone = new Set([...base.entries.values()].filter(({ key }) => !side.entries.has(key)));
  const come = [...side.entries.values()].filter(({ key }) => !base.entries.has(key));
  const was = new Map<Entry, string>();
  for (const entry of gone.size * come.length <= maxPairs ? come : []) {
    const alike = [...gone].filter((old) => isRenamed(old, entry));
    if (alike.length !== 1 || !alike[0]) continue;
    was.set(entry, alike[0].key);
    gone.delete(alike[0]);
  }
  return new Map([...side.entries.values()].map((entry) => [was.get(entry) ?? entry.key, entry]));
}

function isRenamed(old: Entry, fresh: Entry): boolean {
  const [oldId, freshId] = [old, fresh].map(
    ({ body }) => body.join("\n").match(/(?:Designer"?:[\s{]*"?|stackwright\.)id"?: *["']?([\w-]+)/)?.[1],
  );
  if (oldId) return oldId === freshId;
  // Renaming a node that has no id writes the one that its old name gave it.
  if (freshId === nameId(old.key, nameId.URL)) return true;
  if (freshId && fresh.body.some((line) => line.includes(idKey))) return false;
  const lines = new Set(fresh.body);
  return old.body.length > 0 && old.body.filter((line) => lines.has(line)).length >= old.body.length * 0.75;
}

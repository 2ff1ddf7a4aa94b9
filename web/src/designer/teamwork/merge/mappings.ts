// A three-way merge of YAML or JSON, key by key, that keeps every line as it was written.
import { boxPrefix } from "../../blueprint/flatLayout";
import { withinBody } from "../../blueprint/syntax";
import { byBaseKey, type Entry, linesOf, type Mapping, readMapping } from "./entries";
import { mergeLines } from "./lines";
import { eachSide, isConflict, type Lines, type Piece, type Sides, sameLines, uncontested } from "./pieces";

type Path = readonly string[];

export function mergeMappings(sides: Sides, path: Path): readonly Piece[] {
  const plain = uncontested(sides);
  if (plain) return plain;
  const listed = withinBody(path).join() === "policies" && mergeListed(sides, path);
  if (listed) return listed;
  const { base, mine, theirs } = eachSide(sides, readMapping);
  if (!base || !mine || !theirs) return mergeLines(sides, path);
  const indents = new Set([base.indent, mine.indent, theirs.indent].filter((indent) => indent !== undefined));
  return (
    (indents.size === 1 && mergeEntries({ base, mine, theirs }, path)) || [
      { path, mine: sides.mine, theirs: sides.theirs },
    ]
  );
}

/** Merges a list of named items, as standard TOSCA's policies are, like the mapping that it would be without its dashes. */
function mergeListed(sides: Sides, path: Path): Piece[] | undefined {
  const written = Object.values(sides)
    .flat()
    .filter((line) => /^\s*[^\s#]/.test(line));
  const [dash] = /^ *- /.exec(written[0] ?? "") ?? [];
  const blank = " ".repeat(dash?.length ?? 0);
  if (!dash || !written.every((line) => line.startsWith(`${blank} `) || line.startsWith(dash))) return undefined;
  const begins = new RegExp(`^${blank}(?=[^\\s#])`);
  const dashed = (lines: Lines) => lines.map((line) => line.replace(begins, dash));
  const plain = eachSide(sides, (lines) =>
    lines.map((line) => (line.startsWith(dash) ? line.replace(dash, blank) : line)),
  );
  return mergeMappings(plain, path).map((piece) =>
    isConflict(piece)
      ? { ...piece, mine: dashed(piece.mine), theirs: dashed(piece.theirs) }
      : piece.replace(begins, dash),
  );
}

function mergeEntries(mappings: Sides<Mapping>, path: Path): Piece[] | undefined {
  const entries = eachSide(mappings, (side) => byBaseKey(mappings.base, side));
  // A rename may have taken a name that the other person gave to something else.
  const owners = new Map([...entries.mine].map(([key, entry]) => [entry.key, key]));
  if ([...entries.theirs].some(([key, entry]) => (owners.get(entry.key) ?? key) !== key)) return undefined;
  return [
    ...orderOf(eachSide(entries, (side) => [...side.keys()])).flatMap((key) =>
      mergeEntry(
        eachSide(entries, (side) => side.get(key)),
        [...path, key],
      ),
    ),
    ...mergeLines(
      eachSide(mappings, (side) => side.tail),
      path,
    ),
  ];
}

/** Follows the side that moved entries, and puts each key that it lacks after the one that it followed. */
function orderOf({ base, mine, theirs }: Sides): string[] {
  const [inBase, inTheirs] = [new Set(base), new Set(theirs)];
  const moved = !sameLines(
    theirs.filter((key) => inBase.has(key)),
    base.filter((key) => inTheirs.has(key)),
  );
  const [leading, other] = moved ? [theirs, mine] : [mine, theirs];
  const after = new Map<string | undefined, string[]>([undefined, ...leading].map((key) => [key, []]));
  let anchor: string | undefined;
  for (const key of other) {
    if (after.has(key)) anchor = key;
    else after.get(anchor)?.push(key);
  }
  return [...after].flatMap(([key, followers]) => (key === undefined ? followers : [key, ...followers]));
}

function mergeEntry(entries: Sides<Entry | undefined>, path: Path): readonly Piece[] {
  const whole = eachSide(entries, (entry) => (entry ? linesOf(entry) : []));
  const { base, mine, theirs } = entries;
  const merged = uncontested(whole) ?? (mine && theirs && mergeParts(base, mine, theirs, path));
  const pieces = merged ?? [{ path, mine: whole.mine, theirs: whole.theirs }];
  // Where a box stands is not worth a question.
  const isBox = path.length === 3 ? path[1] === "Designer" : path.length === 2 && path[1]?.startsWith(boxPrefix);
  const isLayout = path[0] === "metadata" && isBox;
  return isLayout && pieces.some(isConflict) ? (mine ? whole.mine : whole.theirs) : pieces;
}

function mergeParts(old: Entry | undefined, mine: Entry, theirs: Entry, path: Path): Piece[] | undefined {
  // Two new nodes of one name are two things; two new sections, such as inputs, are one.
  if (!old && withinBody(path).length === 2 && path[0] !== "metadata") return undefined;
  const base = old ?? { ...mine, lead: [], rest: "\n", body: [] };
  const sides = { base, mine, theirs };
  const [label] = uncontested(eachSide(sides, (entry) => [entry.label])) ?? [];
  const [rest] = uncontested(eachSide(sides, (entry) => [entry.rest])) ?? [];
  if (label === undefined || rest === undefined) return undefined;
  const bodies = eachSide(sides, (entry) => entry.body);
  const [myValue, theirValue] = [mine, theirs].map((entry) => entry.rest.replace(/\s#.*/, "").trim());
  if (myValue !== theirValue && !sameLines(mine.body, theirs.body)) return undefined;
  const isText = /^[|>]/.test(myValue ?? "");
  return [
    ...mergeLines(
      eachSide(sides, (entry) => entry.lead),
      path,
    ),
    label + rest,
    ...(isText ? mergeLines : mergeMappings)(bodies, path),
  ];
}

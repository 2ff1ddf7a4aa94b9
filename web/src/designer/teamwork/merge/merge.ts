import { isMarked } from "../../files/package";
import { converted } from "../../text/convert";
import { EditError, Source } from "../../text/source";
import type { Files } from "../files";
import { mergeLines } from "./lines";
import { mergeMappings } from "./mappings";
import { type Conflict, eachSide, isConflict, type Lines, type Piece, type Sides, uncontested } from "./pieces";

export { textsToCompare } from "../../files/reading";

export interface MergedFile {
  path: string;
  pieces: readonly Piece[];
  /** Its lines were merged without the commas that end them. */
  json?: boolean;
  /** One side removed the file, so it goes if nothing is left in it. */
  removable?: boolean;
}

/** Without a base nobody can tell who changed what, so each file that differs is one conflict. */
export function mergeFiles(base: Files | undefined, mine: Files, theirs: Files): MergedFile[] {
  return Object.keys({ ...mine, ...theirs }).map((path) => {
    const sides = eachSide({ base: base ?? {}, mine, theirs }, (files): Lines => files[path]?.split("\n") ?? []);
    const removable = sides.mine.length === 0 || sides.theirs.length === 0;
    const plain = uncontested(sides);
    if (plain) return { path, pieces: plain, removable };
    if (removable || sides.base.length === 0 || isMarked(sides.mine[0]) || isMarked(sides.theirs[0])) {
      return { path, pieces: [{ path: [], mine: sides.mine, theirs: sides.theirs }], removable };
    }
    if (path !== "") return { path, pieces: mergeLines(sides, []) };
    const alike = inOneFormat(sides);
    const formats = Object.values(alike).map(isJson);
    if (formats.every(Boolean)) return { path, pieces: mergeJson(alike), json: true };
    if (formats.some(Boolean)) return { path, pieces: [{ path: [], mine: sides.mine, theirs: sides.theirs }] };
    return { path, pieces: mergeYaml(alike) };
  });
}

const isJson = (lines: Lines) => lines[0] === "{" && /^\s*"/.test(lines[1] ?? "");

/** When one side has converted between YAML and JSON, the others are converted likewise. */
function inOneFormat(sides: Sides): Sides {
  const wanted = isJson(sides.mine) === isJson(sides.base) ? isJson(sides.theirs) : isJson(sides.mine);
  return eachSide(sides, (lines) => {
    const source = isJson(lines) === wanted ? undefined : Source.tryParse(lines.join("\n"));
    try {
      return source ? converted(source).split("\n") : lines;
    } catch (error) {
      if (error instanceof EditError) return lines;
      throw error;
    }
  });
}

function mergeYaml(sides: Sides): readonly Piece[] {
  const { base, mine, theirs } = sides;
  const opening = base[0] === "---" && mine[0] === "---" && theirs[0] === "---" ? ["---"] : [];
  return [
    ...opening,
    ...mergeMappings(
      eachSide(sides, (lines) => lines.slice(opening.length)),
      [],
    ),
  ];
}

function mergeJson(sides: Sides): readonly Piece[] {
  return [
    "{",
    ...mergeMappings(
      eachSide(sides, (lines) => lines.slice(1).map((line) => line.replace(/,\s*$/, ""))),
      [],
    ),
  ];
}

function withCommas(lines: Lines): Lines {
  let next = "}";
  return lines
    .toReversed()
    .map((line) => {
      if (!line.trim()) return line;
      const needsOne = !/[{[:,]\s*$/.test(line) && !/^\s*[}\],:]/.test(next);
      next = line;
      return needsOne ? `${line},` : line;
    })
    .reverse();
}

export const conflictsIn = (merged: readonly MergedFile[]): Conflict[] =>
  merged.flatMap(({ pieces }) => pieces.filter(isConflict));

export function resolved(merged: readonly MergedFile[], choose: (conflict: Conflict) => Lines): Files {
  return Object.fromEntries(
    merged.flatMap(({ path, pieces, json, removable }) => {
      const lines = pieces.flatMap((piece) => (isConflict(piece) ? choose(piece) : piece));
      return removable && lines.length === 0 ? [] : [[path, (json ? withCommas(lines) : lines).join("\n")]];
    }),
  );
}

// The paths of a package's files, and how a blueprint names them.
import type { Files } from "../teamwork/files";
import type { Draft } from "../text/draft";
import { children, type Path, type Value } from "../text/value";
import { words } from "./messages";
import { mainEntry } from "./package";

const mostFiles = 2000;

export const mainOf = (entries: Files) => entries[mainEntry] ?? "blueprint.yaml";

export function pathsOf(entries: Files): string[] {
  return Object.keys(entries)
    .filter((path) => path !== mainEntry)
    .sort((a, b) => Number(a.includes("/")) - Number(b.includes("/")) || a.localeCompare(b));
}

/** Why the archive could not have a new file of this path. The server has the last word. */
export function objectionTo(entries: Files, path: string): string | undefined {
  const odd = path.split("/").some((step) => /^(\.{0,2}|\._.*|\.DS_Store|__MACOSX)$/.test(step));
  if (odd || /[:\\\p{Cc}]/u.test(path) || new TextEncoder().encode(path).length > 1024) return words.badPath;
  const all = [mainOf(entries), ...pathsOf(entries)];
  const clash = all.find((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  if (clash !== undefined) return words.taken(clash);
  return all.length >= mostFiles ? words.tooMany(mostFiles) : undefined;
}

const folderOf = (entries: Files) => mainOf(entries).split("/").slice(0, -1);

/** How the blueprint names a file: from its own folder. */
export function writtenAs(entries: Files, path: string): string {
  const [folder, steps] = [folderOf(entries), path.split("/")];
  const shared = [...folder, undefined].findIndex((step, index) => step !== steps[index]);
  return [...folder.slice(shared).map(() => ".."), ...steps.slice(shared)].join("/");
}

/** The path that a name in the blueprint means: from its folder, unless only the top of the package has such a file. */
export function meantBy(entries: Files, written: string): string {
  const from = (folder: string[]) => {
    for (const step of written.split("/")) {
      if (step === ".." && folder.length > 0) folder.pop();
      else if (step !== "." && step !== "") folder.push(step);
    }
    return folder.join("/");
  };
  const [near, top] = [from(written.startsWith("/") ? [] : folderOf(entries)), from([])];
  return !Object.hasOwn(entries, near) && Object.hasOwn(entries, top) ? top : near;
}

const naming = new Set(["imports", "interfaces", "artifacts", "get_file"]);
const notNaming = new Set(["description", "inputs", "outputs", "properties", "type", "deploy_path"]);

/** The places where a blueprint names a file. */
export function usesOf(root: Value, entries: Files, file: string): Path[] {
  const visit = (value: Value, path: Path, names: boolean): Path[] => {
    if (typeof value === "string") return names && meantBy(entries, value) === file ? [path] : [];
    return children(value).flatMap(([step, child]) =>
      visit(child, [...path, step], naming.has(String(step)) || (names && !notNaming.has(String(step)))),
    );
  };
  return visit(root, [], false);
}

export function renameUses(draft: Draft, entries: Files, from: string, to: string): void {
  for (const path of usesOf(draft.value, entries, from)) draft.set(path, writtenAs(entries, to));
}

export function without(entries: Files, path: string): Files {
  return Object.fromEntries(Object.entries(entries).filter(([other]) => other !== path));
}

/** What a new file begins with, by its kind. `version` is the blueprint's own. */
export function starterFor(path: string, version: string): string {
  if (/\.(sh|bash)$/i.test(path)) return `#!/bin/sh\n# ${words.starter}\nset -eu\n\n`;
  if (/\.py$/i.test(path)) return `#!/usr/bin/env python3\n\n`;
  return /\.ya?ml$/i.test(path) ? `tosca_definitions_version: ${version}\n\n` : "";
}

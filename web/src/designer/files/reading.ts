// Getting at what an entry of a package stands for.
import { type Base, request } from "../api";
import type { Files } from "../teamwork/files";
import { bytesMark, isMarked, storedMark } from "./package";

/** A longer file is not opened as text. */
const longestText = 4 << 20;

/** By entry. A file that is not text has undefined. */
const texts = new Map<string, string | undefined>();

export async function bytesOf({ id, version }: Base, entry: string): Promise<Uint8Array<ArrayBuffer>> {
  if (!isMarked(entry)) return new TextEncoder().encode(entry);
  let encoded = entry.slice(bytesMark.length);
  if (entry.startsWith(storedMark)) {
    const query = new URLSearchParams({ version: String(version), sum: entry.slice(storedMark.length) });
    const address = `/designer/api/templates/${encodeURIComponent(id)}/file?${query}`;
    encoded = (await request<{ content: string }>(address)).content;
  }
  return Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
}

export function entryFor(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return bytesMark + btoa(binary);
}

function decode(bytes: Uint8Array): string | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** A file's text with its own line ends, unless it is not text or is too long to edit. */
export async function textOf(base: Base, entry: string): Promise<string | undefined> {
  if (!isMarked(entry)) return entry;
  if (!texts.has(entry)) {
    const bytes = await bytesOf(base, entry);
    texts.set(entry, bytes.length > longestText ? undefined : decode(bytes));
  }
  return texts.get(entry);
}

/** Fetches the texts of the files that no two sides have alike, and returns what puts them into a side. */
export async function textsToCompare(base: Base, sides: readonly Files[]): Promise<(side: Files) => Files> {
  const paths = Object.keys(Object.assign({}, ...sides));
  const differing = new Set(paths.filter((path) => new Set(sides.map((side) => side[path])).size === sides.length));
  for (const path of differing) await Promise.all(sides.map((side) => textOf(base, side[path] ?? "")));
  return (side) =>
    Object.fromEntries(
      Object.entries(side).map(([path, entry]) => [path, differing.has(path) ? (texts.get(entry) ?? entry) : entry]),
    );
}

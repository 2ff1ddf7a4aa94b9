// The JSON of server/console/designer.go, which the HCL editor shares.

import { completed, type Diagram } from "../canvas/diagram";
import type { Palette } from "./catalog";
import { say } from "./messages";
import type { Files } from "./teamwork/files";
import type { Unsaved } from "./teamwork/server";
import type { TypesOpening } from "./types/builtin";

/** Both numbers start at 1; the column counts code points. */
export interface Position {
  line: number;
  column: number;
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
  /** The message's code and arguments, and the name that was probably meant: what a quick fix starts from. */
  code: string;
  args?: Record<string, string>;
  suggestion?: string;
  file?: string;
  /** Set in the browser, when its place is in another file of the package. */
  foreign?: boolean;
  range?: { start: Position; end: Position };
  node?: string;
  /** A dotted path, list indices included. */
  property?: string;
}

export interface Analysis {
  readable: boolean;
  problems: Problem[];
  diagram: Diagram;
  /** Only a standard blueprint has one. */
  palette?: Palette;
}

/** The stored version that the editing is based on. A blueprint that was never saved has no ID. */
export interface Base {
  id: string;
  name: string;
  version: number;
  public: boolean;
}

export interface Opening {
  base: Base;
  text: string;
  package?: Files;
  analysis: Analysis;
  types: TypesOpening;
  unsaved: Unsaved;
}

export interface SaveOptions {
  name?: string;
  /** Save as a new template. */
  copy?: boolean;
  note?: string;
}

/** A request that was refused or never answered. The message is ready to show. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly code = "",
  ) {
    super(message);
  }
}

let leaving = false;
globalThis.addEventListener?.("pagehide", () => (leaving = true));

export async function request<T>(path: string, body?: object, signal?: AbortSignal): Promise<T> {
  const token = document.querySelector<HTMLMetaElement>('meta[name="csrf-token"]')?.content ?? "";
  const json = body && JSON.stringify(body);
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", "X-CSRF-Token": token },
    body: json,
    // What is sent as the page goes away must outlive it, which browsers allow only for a small request.
    keepalive: (leaving || document.hidden) && (json?.length ?? 0) < 20_000,
    signal,
  }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (response?.status === 401) throw new RequestError(say.signedOut);
  if (!response?.ok || !reply) throw new RequestError(reply?.message ?? say.unreachable, reply?.code);
  return reply;
}

/** A session that was begun again in another tab has a new CSRF token; the unsaved work here must not be lost to that. */
export async function post<T>(path: string, body: object, signal?: AbortSignal): Promise<T> {
  try {
    return await request(path, body, signal);
  } catch (error) {
    if (!(error instanceof RequestError) || error.code !== "console.error.csrf") throw error;
    document.querySelector('meta[name="csrf-token"]')?.setAttribute("content", (await status()).csrfToken);
    return request(path, body, signal);
  }
}

/** `noEngine` says why nothing can be deployed, or is empty. */
export function status(): Promise<{ csrfToken: string; noEngine: string }> {
  return request("/designer/api/status");
}

/** The page that edits a template: a blueprint's designer, or the editor of HCL. */
export type Tool = "designer" | "editor";

/** What is being edited: a blueprint's text and its other files, or the files of an HCL template by path. */
export type Content = { text: string; package?: Files } | { files: Record<string, string> };

/** The stored version that a text began as. Files of its package that were not touched are read from there. */
export interface Origin {
  package?: Files;
  templateId?: string;
  baseVersion?: number;
}

export const originOf = ({ id, version }: Base): Origin => ({ templateId: id, baseVersion: version });

/** The parts of the palette that are `known` are not sent again. */
export async function analyze(
  tool: Tool,
  content: Content & Origin,
  signal: AbortSignal,
  known?: Palette,
): Promise<Analysis> {
  const held = new Map(known?.parts.map((part) => [part.key, part]));
  const asked = { ...content, known: known && [...held.keys()] };
  const { palette, ...analysis } = await post<Analysis>(`/${tool}/api/analysis`, asked, signal);
  return {
    ...analysis,
    diagram: completed(analysis.diagram),
    palette: palette && { ...palette, parts: palette.parts.map((part) => held.get(part.key) ?? part) },
  };
}

/** The text's diagram, laid out afresh. */
export async function arrange(text: string, origin?: Origin): Promise<Diagram> {
  return completed(await post<Diagram>("/designer/api/arrangement", { text, ...origin }));
}

export function save(
  tool: Tool,
  content: Content,
  base: Base,
  options: SaveOptions,
): Promise<{ base: Base; unchanged: boolean; package?: Files }> {
  return post(`/${tool}/api/versions`, { ...content, templateId: base.id, baseVersion: base.version, ...options });
}

import { defaultStyle, type Style } from "./style";
import { children, isDict, isList, isScalar, Numeral, type Scalar, type Value } from "./value";

// What YAML 1.1 or 1.2 reads as something other than text. Readers differ on underscores, so digits are matched loosely.
const otherThanText = [
  /^(y|n|yes|no|on|off|true|false|null|~|=|<<)$/i,
  /^[-+]?\.(inf|nan)$/i,
  /^[-+]?_*(0_*[xob][0-9a-f_+-]*|[0-9][0-9_]*(:[0-9_]+)*(\.[0-9_]*)?(e[-+_]*[0-9_]+)?|\.[0-9_]*(e[-+_]*[0-9_]+)?)$/i,
  /^\d{4}-\d\d?-\d\d?($|[Tt\s])/,
];
const syntax = /^$|^[\s\-?:,[\]{}#&*!|>'"%@`]|^\.\.\.|[\s:]$|:\s|\s#/;
const flowSyntax = /[,[\]{}:?]/;
const unprintable = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;

function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    new RegExp(unprintable, "gu"),
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Writes a scalar on one line. `quote` asks for quotes even where none are needed. */
export function renderScalar(value: Scalar, style: Style, inFlow: boolean, quote?: Style["quote"]): string {
  if (value instanceof Numeral || typeof value !== "string") return String(value);
  if (style.json || unprintable.test(value)) return doubleQuoted(value);
  const misread = syntax.test(value) || (inFlow && flowSyntax.test(value)) || otherThanText.some((p) => p.test(value));
  if (!quote && !misread) return value;
  return (quote ?? style.quote) === '"' ? doubleQuoted(value) : `'${value.replaceAll("'", "''")}'`;
}

/** Writes a value with brackets. With a margin it takes a line for each entry, as JSON usually does. */
export function renderFlow(value: Value, style: Style, margin?: string): string {
  if (isScalar(value)) return renderScalar(value, style, true);
  const inner = margin === undefined ? undefined : margin + style.indent;
  const entries = children(value).map(([key, item]) => renderFlowEntry(key, item, style, inner));
  const body =
    inner === undefined || entries.length === 0
      ? entries.join(style.comma)
      : `\n${inner}${entries.join(`,\n${inner}`)}\n${margin}`;
  return isList(value) ? `[${body}]` : `{${body}}`;
}

export function renderFlowEntry(key: string | number, value: Value, style: Style, margin?: string): string {
  const prefix = typeof key === "number" ? "" : renderScalar(key, style, true) + style.colon;
  return prefix + renderFlow(value, style, margin);
}

/** Collections that a person typed as YAML, with the lines to write for them, comments included. */
export const typedLines = new WeakMap<object, readonly string[]>();

const bracketed = new WeakSet<object>();

/** Asks for a new collection to be written in brackets, on the line of its key. */
export function onOneLine<T extends object>(value: T): T {
  bracketed.add(value);
  return value;
}

/** What follows a colon or a dash: the rest of that line, and the lines below, indented from the key or dash. */
export interface Block {
  head: string;
  below: string[];
}

export function indented(lines: readonly string[], width: number): string[] {
  return lines.map((line) => (line === "" ? "" : " ".repeat(width) + line));
}

function blockScalar(text: string, width: number): Block | undefined {
  const lines = text.replace(/\n$/, "").split("\n");
  const fits = lines.every((line) => !unprintable.test(line) && (line === "" || line.trim() !== ""));
  if (!text.includes("\n") || !fits || /^\s/.test(text) || lines.at(-1) === "") return undefined;
  return { head: text.endsWith("\n") ? "|" : "|-", below: indented(lines, width) };
}

/** Writes a value in block style. `compact` lets a collection start on its dash's line. */
export function renderBlock(value: Value, style: Style, after: ":" | "-", compact = true): Block {
  if (isScalar(value)) {
    const block = typeof value === "string" && style.blockScalars && blockScalar(value, style.indent.length);
    return block || { head: renderScalar(value, style, false), below: [] };
  }
  if (children(value).length === 0) return { head: isList(value) ? "[]" : "{}", below: [] };
  if (bracketed.has(value)) return { head: renderFlow(value, style), below: [] };
  const lines = typedLines.get(value) ?? renderLines(value, style);
  if (after === ":")
    return { head: "", below: indented(lines, isList(value) ? style.listIndent : style.indent.length) };
  if (!compact) return { head: "", below: indented(lines, style.dash.length) };
  return { head: style.dash.slice(2) + lines[0], below: indented(lines.slice(1), style.dash.length) };
}

/** The lines of one entry of a block map, or of a block list when the key is an index. */
export function renderEntry(key: string | number, value: Value, style: Style): string[] {
  const { head, below } = renderBlock(value, style, typeof key === "number" ? "-" : ":");
  const lead = typeof key === "number" ? "-" : `${renderScalar(key, style, false)}:`;
  return [head ? `${lead} ${head}` : lead, ...below];
}

/** The lines of a value that stands alone. */
export function renderLines(value: Value, style = defaultStyle): string[] {
  if ((isList(value) || isDict(value)) && children(value).length > 0) {
    return children(value).flatMap(([key, item]) => renderEntry(key, item, style));
  }
  return [renderFlow(value, style)];
}

import { pick } from "../catalog";
import { type FieldType, rulesInWords } from "../form/fieldType";
import { functionsFor, keysAt } from "../form/functions";
import { say } from "../messages";
import type { Cursor } from "./cursor";
import { describe, type Reading } from "./describe";

export interface Suggestion {
  label: string;
  /** A `call` is a function in the place of a value; as a key, a function needs no braces. */
  kind: "key" | "text" | "truth" | "call";
  /** Its value starts with a bracket. */
  listed?: boolean;
  detail?: string;
  info?: string;
  boost?: number;
}

export function factsOf(field: FieldType): string {
  return [
    field.type !== "any" && (field.units ? field.dataType : field.type),
    field.required && field.default === undefined && say.field.required,
  ]
    .filter(Boolean)
    .join(", ");
}

export function helpOf(field: FieldType): string {
  const fallback = typeof field.default !== "object" && field.default !== undefined && field.default !== "";
  return [pick(field.help) || field.label, rulesInWords(field), fallback && say.field.byDefault(String(field.default))]
    .filter(Boolean)
    .join(" ");
}

export function suggestionsAt(reading: Reading, { path, role, siblings }: Cursor, typed = ""): Suggestion[] {
  const field = describe(reading, path);
  if (!field) return [];
  const found: Suggestion[] = [];
  if (role !== "value") {
    const later = role === "key" ? keysAt(reading.root, path).filter((key) => key !== typed) : [];
    const taken = new Set([...siblings, ...later]);
    for (const key of field.properties ?? []) {
      if (!key.name || taken.has(key.name) || key.unmapped) continue;
      found.push({
        label: key.name,
        kind: "key",
        detail: factsOf(key),
        info: helpOf(key),
        boost: key.required ? 2 : 1,
      });
    }
  }
  if (role !== "key") {
    for (const label of field.type === "boolean" ? ["true", "false"] : (field.choices ?? [])) {
      const type = path.at(-1) === "type" ? reading.catalog.get(label) : undefined;
      const kind = field.type !== "string" && /^(true|false|\d+)$/.test(label) ? "truth" : "text";
      found.push({
        label,
        kind,
        detail: pick(type?.title),
        info: pick(type?.help),
        boost: label.includes(".") ? 1 : 2,
      });
    }
  }
  if (!field.literal && siblings.length === 0) {
    for (const [label, { help, bare }] of functionsFor(reading.root, field)) {
      found.push({ label, kind: role === "value" ? "call" : "key", listed: !bare, detail: "ƒ", info: pick(help) });
    }
  }
  return found;
}

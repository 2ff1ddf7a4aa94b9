// Adding, renaming and deleting inputs, outputs, mappings and conditions.

import { Refusal } from "../blueprint/change";
import { declareInput, freeKey } from "../blueprint/parameters";
import { ownersIn, pathOf, prune, referencesIn } from "../blueprint/references";
import { callOf, openSection, sectionPath, syntaxOf } from "../blueprint/syntax";
import type { NodeType } from "../catalog";
import type { Draft } from "../text/draft";
import { at, children, isScalar, type Path, type Value } from "../text/value";
import type { FieldType } from "./fieldType";
import { keysAt, signatureOf } from "./functions";
import { words } from "./messages";
import type { Section } from "./opened";
import { addRule, ruleNames, rulesOf } from "./standard/limits";

function conditionUses(root: Value): Path[] {
  const found: Path[] = ownersIn(root).map((owner) => [...pathOf(root, owner), "condition"]);
  found.push(...keysAt(root, ["conditions"]).map((name) => ["conditions", name]));
  const visit = (value: Value, path: Path): void => {
    const call = callOf(root, value);
    if (call?.name === "cond_not") found.push([...path, call.name]);
    if (call?.name === "cond_if") found.push([...path, call.name, 0]);
    else if (call && /^cond_(not|and|or)$/.test(call.name)) {
      for (const [step] of children(call.argument)) found.push([...path, call.name, step]);
    }
    for (const [step, child] of children(value)) visit(child, [...path, step]);
  };
  visit(root, []);
  return found;
}

/** The places where each name of a section is written. */
export function usesIn(root: Value, section: Section): Map<string, Path[]> {
  const uses = new Map<string, Path[]>();
  if (section === "outputs") return uses;
  const reader = section === "inputs" ? "get_input" : "get_in_map";
  const paths =
    section === "conditions" ? conditionUses(root) : referencesIn(root, root, [reader]).map((r) => r.namePath);
  for (const path of paths) {
    const name = at(root, path);
    if (!isScalar(name)) continue;
    const list = uses.get(String(name)) ?? [];
    list.push(path);
    uses.set(String(name), list);
  }
  return uses;
}

/** Declares a name, or the first free one like it, and returns it. */
export function declare(draft: Draft, section: Section, wanted = section.slice(0, -1)): string {
  const [input] = keysAt(draft.value, ["inputs"]);
  const starters: Record<Section, Value> = {
    inputs: { type: "string" },
    outputs: { value: "" },
    mappings: { key: { name: "" } },
    conditions: { cond_eq: [input ? { get_input: input } : "", ""] },
  };
  const name = freeKey(draft, section, wanted);
  draft.set([...openSection(draft, section), name], starters[section]);
  return name;
}

export function renameDeclared(draft: Draft, section: Section, from: string, to: string): void {
  if (from === to) return;
  if (!/^[\p{L}\p{N}_.-]{1,64}$/u.test(to)) throw new Refusal(words.badName);
  if (draft.get([...sectionPath(draft.value, section), to]) !== undefined) throw new Refusal(words.taken(to));
  for (const path of usesIn(draft.value, section).get(from) ?? []) draft.set(path, to);
  draft.rename([...sectionPath(draft.value, section), from], to);
}

/** What takes a deleted declaration's place in its uses: an input's default, if it has one. */
export function heirOf(root: Value, section: Section, name: string): Value | undefined {
  return section === "inputs" ? (at(root, [...sectionPath(root, section), name, "default"]) ?? undefined) : undefined;
}

export function deleteDeclared(draft: Draft, section: Section, name: string): void {
  const { sigil, body } = syntaxOf(draft.value);
  const reader = `${sigil}get_input`;
  const heir = heirOf(draft.value, section, name);
  for (const path of usesIn(draft.value, section).get(name) ?? []) {
    const call = path.slice(0, path.lastIndexOf(reader));
    const keys = children(draft.get([...call, reader])).slice(1);
    const value = at(
      heir,
      keys.map(([, key]) => (typeof key === "number" ? key : String(key))),
    );
    if (value !== undefined) draft.set(call, value);
  }
  prune(draft, [...body, section, name], body);
}

/** Gives a standard input its field's type and rules. The data types of our own catalog have no names to write. */
function typeInput(draft: Draft, input: Path, field: FieldType, named: boolean): void {
  const nameOf = ({ type, dataType }: FieldType) => (named && dataType) || (type === "object" ? "map" : type);
  const fallback = draft.get([...input, "default"]);
  const later = ["description", "default", syntaxOf(draft.value).limits.key];
  if (field.type !== "any") draft.set([...input, "type"], nameOf(field), later);
  else if (fallback === undefined || typeof fallback === "string") draft.set([...input, "type"], "string", later);
  if (named && field.dataType) return;
  if (field.item && field.item.type !== "any") draft.set([...input, "entry_schema"], nameOf(field.item), later);
  const written = rulesOf(draft.value, input).map(({ name }) => name);
  for (const { operator, operands } of field.constraints ?? []) {
    if (!ruleNames(draft.value).includes(operator) || written.includes(operator)) continue;
    addRule(draft, input, operator, /^(valid_values|in_range)$/.test(operator) ? operands : (operands[0] ?? ""));
  }
}

/** Declares an input for the value at a path, named after the path, and returns its name. */
export function inputFor(draft: Draft, path: Path, field: FieldType | undefined, of?: NodeType): string {
  const { standard, body } = syntaxOf(draft.value);
  const [, owner, ...steps] = path
    .slice(body.length)
    .filter((step) => typeof step === "string" && !signatureOf(draft.value, step));
  const inner = steps[0] === "properties" || steps[0] === "attributes" ? steps.slice(1) : steps;
  const name = freeKey(draft, "inputs", [owner, ...(inner.length > 2 ? inner.slice(-1) : inner)].join("_"));
  const value = draft.get(path) ?? field?.default;
  const constant =
    referencesIn(draft.value, value, ["get_input", ...syntaxOf(draft.value).nodeFunctions]).length === 0 &&
    !callOf(draft.value, value);
  declareInput(draft, name, field, constant && value !== "unset" ? value : undefined);
  if (standard) {
    typeInput(draft, [...body, "inputs", name], field ?? { type: "any" }, of?.source !== undefined);
    return name;
  }
  const structure = field?.type === "object" ? "map" : field?.type;
  if (!field?.secret && (structure === "list" || structure === "map")) {
    draft.set(["inputs", name, "type"], structure, ["description", "default"]);
  }
  return name;
}

/** The halves of a text written as 中文##English. A text in one language is taken for the one that it looks like. */
export function splitProse(text: string): { en: string; zh: string } {
  const cut = text.indexOf("##");
  if (cut >= 0) return { zh: text.slice(0, cut), en: text.slice(cut + 2) };
  return /\p{Script=Han}/u.test(text) ? { zh: text, en: "" } : { zh: "", en: text };
}

export function joinProse({ en, zh }: { en: string; zh: string }): string {
  const alone = splitProse(zh + en);
  return alone.en === en && alone.zh === zh ? zh + en : `${zh}##${en}`;
}

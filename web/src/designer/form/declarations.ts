// Adding, renaming and deleting inputs, outputs, mappings and conditions.
import { Refusal } from "../blueprint/change";
import { declareInput, freeKey } from "../blueprint/parameters";
import { ownersIn, pathOf, prune, referencesIn } from "../blueprint/references";
import { callOf, openSection } from "../blueprint/syntax";
import type { Draft } from "../text/draft";
import { at, children, isScalar, type Path, type Value } from "../text/value";
import type { FieldType } from "./fieldType";
import { keysAt, signatureOf } from "./functions";
import { words } from "./messages";
import type { Section } from "./opened";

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
  openSection(draft, section);
  draft.set([section, name], starters[section]);
  return name;
}

export function renameDeclared(draft: Draft, section: Section, from: string, to: string): void {
  if (from === to) return;
  if (!/^[\p{L}\p{N}_.-]{1,64}$/u.test(to)) throw new Refusal(words.badName);
  if (draft.get([section, to]) !== undefined) throw new Refusal(words.taken(to));
  for (const path of usesIn(draft.value, section).get(from) ?? []) draft.set(path, to);
  draft.rename([section, from], to);
}

/** What takes a deleted declaration's place in its uses: an input's default, if it has one. */
export function heirOf(root: Value, section: Section, name: string): Value | undefined {
  return section === "inputs" ? (at(root, [section, name, "default"]) ?? undefined) : undefined;
}

export function deleteDeclared(draft: Draft, section: Section, name: string): void {
  const heir = heirOf(draft.value, section, name);
  for (const path of usesIn(draft.value, section).get(name) ?? []) {
    const call = path.slice(0, path.lastIndexOf("get_input"));
    const keys = children(draft.get([...call, "get_input"])).slice(1);
    const value = at(
      heir,
      keys.map(([, key]) => (typeof key === "number" ? key : String(key))),
    );
    if (value !== undefined) draft.set(call, value);
  }
  prune(draft, [section, name], []);
}

/** Declares an input for the value at a path, named after the path, and returns its name. */
export function inputFor(draft: Draft, path: Path, field: FieldType | undefined): string {
  const [, owner, ...steps] = path.filter((step) => typeof step === "string" && !signatureOf(step));
  const inner = steps[0] === "properties" ? steps.slice(1) : steps;
  const name = freeKey(draft, "inputs", [owner, ...(inner.length > 2 ? inner.slice(-1) : inner)].join("_"));
  const value = draft.get(path) ?? field?.default;
  const constant =
    referencesIn(draft.value, value, ["get_input", "get_reference", "get_attribute"]).length === 0 &&
    !callOf(draft.value, value);
  declareInput(draft, name, field, constant && value !== "unset" ? value : undefined);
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

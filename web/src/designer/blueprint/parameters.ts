// Inputs and outputs.
import { type NodeType, type Property, type Prose, pick, propertyAt } from "../catalog";
import type { Draft } from "../text/draft";
import { asDict, at, type Dict, type Path, type Value } from "../text/value";
import type { Change } from "./change";
import { type Owner, propertiesPath, referencesIn } from "./references";
import { callOf, callTo, openSection, type Section, sectionPath, syntaxOf } from "./syntax";

const inputTypes = new Set(["string", "integer", "float", "boolean"]);

export function freeKey(draft: Draft, section: Section, wanted: string): string {
  let key = wanted;
  for (let number = 2; draft.get([...sectionPath(draft.value, section), key]) !== undefined; number++)
    key = `${wanted}_${number}`;
  return key;
}

function described(root: Value, help: Prose | undefined): Dict {
  const text = syntaxOf(root).bilingual ? [help?.zh, help?.en].filter(Boolean).join("##") : pick(help);
  return text && text.length <= 255 ? { description: text } : {};
}

function oneOf(root: Value, choices: readonly string[]): Dict {
  const { key, form } = syntaxOf(root).limits;
  if (form === "clause") return { [key]: callTo(root, "valid_values", ["$value", choices]) };
  return { [key]: form === "list" ? [{ valid_values: choices }] : { valid_values: choices } };
}

export function declareInput(
  draft: Draft,
  name: string,
  property: Property | undefined,
  value: Value | undefined,
): void {
  const { secretType = "string" } = syntaxOf(draft.value);
  const type = property?.secret ? secretType : property && inputTypes.has(property.type) ? property.type : undefined;
  const hasDefault = value !== undefined && value !== null && value !== "" && !property?.secret;
  const choices = property?.type === "string" && !property.openChoices ? property.choices : undefined;
  draft.set([...openSection(draft, "inputs"), name], {
    ...(type && { type }),
    ...described(draft.value, property?.help),
    ...(hasDefault && { default: value }),
    ...(choices && (!hasDefault || choices.includes(String(value))) && oneOf(draft.value, choices)),
  });
}

/** Declares the inputs that a new node's starter values ask for. */
export function declareInputsOf(draft: Draft, owner: Owner, type: NodeType): void {
  for (const { target, callPath } of referencesIn(draft.value, draft.get(propertiesPath(draft.value, owner)), [
    "get_input",
  ])) {
    const pseudo = /^(Huawei)?Cloud\./.test(target);
    if (pseudo || draft.get([...sectionPath(draft.value, "inputs"), target]) !== undefined) continue;
    declareInput(draft, target, propertyAt(type, callPath), undefined);
  }
}

/** Replaces a property's value with a new input, which takes the value as its default unless it is a secret. */
export function makeInput(change: Change, id: string, path: Path): string {
  const { draft } = change;
  const node = change.node(id);
  const type = change.catalog.get(node.type, node.name);
  const along = path.map((_, index) => type && propertyAt(type, path.slice(0, index + 1)));
  const own = along.at(-1);
  const property = own && { ...own, secret: along.some((field) => field?.secret) };
  const fullPath = [...propertiesPath(draft.value, node), ...path];
  const value = draft.get(fullPath) ?? property?.default;
  const name = freeKey(draft, "inputs", [node.name, ...path].join("_"));
  declareInput(draft, name, property, callOf(draft.value, value) ? undefined : value);
  draft.set(fullPath, callTo(draft.value, "get_input", name));
  return name;
}

/** The name of the output that reports an attribute, if there is one. */
export function outputFor(root: Value, node: string, attribute: string): string | undefined {
  return Object.entries(asDict(at(root, sectionPath(root, "outputs")))).find(
    ([, output]) => String(at(output, ["value", `${syntaxOf(root).sigil}get_attribute`])) === `${node},${attribute}`,
  )?.[0];
}

export function makeOutput(change: Change, id: string, attribute: string): void {
  const { draft } = change;
  const node = change.node(id);
  const help = change.catalog.get(node.type, node.name)?.attributes.find(({ name }) => name === attribute)?.help;
  const name = freeKey(draft, "outputs", `${node.name}_${attribute}`);
  draft.set([...openSection(draft, "outputs"), name], {
    ...described(draft.value, help),
    value: callTo(draft.value, "get_attribute", [node.name, attribute]),
  });
}

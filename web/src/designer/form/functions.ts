// The blueprint's functions and their operands, for the form and for completion. The server judges what is written.

import { withCopied } from "../blueprint/copies";
import { spelled } from "../blueprint/edition";
import { nodeNames, pathOf } from "../blueprint/references";
import { sectionPath, syntaxOf } from "../blueprint/syntax";
import { type Catalog, type NodeType, pick } from "../catalog";
import { asDict, at, isScalar, type Path, type Value } from "../text/value";
import type { FieldType } from "./fieldType";
import { type Names, operand, type Signature } from "./signature";
import { standardSignatures } from "./standard/signatures";

const node = operand("Element", "元素", "string", "node");
const truth = operand("Condition", "条件", "any", "condition");
const text = operand("Text", "文本", "string");
const list = operand("List", "列表", "list");
const key = operand("Key", "键", "any");

export const signatures: Readonly<Record<string, Signature>> = {
  get_input: {
    help: { en: "The value of an input.", zh: "某个输入的值。" },
    operands: [operand("Input", "输入", "string", "input")],
    rest: key,
    bare: true,
  },
  get_reference: {
    help: { en: "The ID or the name of another element.", zh: "另一个元素的 ID 或名称。" },
    operands: [node],
    bare: true,
  },
  get_attribute: {
    help: { en: "An attribute of a deployed element.", zh: "元素部署后的某个属性。" },
    operands: [node, operand("Attribute", "属性", "string", "attribute")],
    rest: key,
  },
  get_in_map: {
    help: { en: "Looks a value up in a mapping.", zh: "在映射中查找一个值。" },
    operands: [
      operand("Mapping", "映射", "string", "mapping"),
      operand("First key", "第一级键", "string", "key"),
      operand("Second key", "第二级键", "string", "key"),
    ],
  },
  concat: { help: { en: "Joins texts into one.", zh: "把多段文本连成一段。" }, operands: [text], rest: text },
  split: {
    help: { en: "Splits a text into a list.", zh: "把文本拆分为列表。" },
    operands: [operand("Delimiter", "分隔符", "string"), text],
  },
  select: {
    help: { en: "One item of a list, counted from 0.", zh: "列表中的一项，从 0 开始计数。" },
    operands: [operand("Index", "序号", "integer"), list],
  },
  get_list_length: { help: { en: "The number of items in a list.", zh: "列表的项数。" }, operands: [list], bare: true },
  base64_encode: { help: { en: "A text in Base64.", zh: "文本的 Base64 编码。" }, operands: [text], bare: true },
  cond_if: {
    help: { en: "One of two values, by a condition.", zh: "按条件在两个值中取其一。" },
    operands: [truth, operand("Then", "成立时", "result"), operand("Otherwise", "否则", "result")],
  },
  cond_eq: {
    test: true,
    help: { en: "True when two values are equal.", zh: "两个值相等时成立。" },
    operands: [operand("Value", "值", "any"), operand("Equals", "等于", "any")],
  },
  cond_not: {
    test: true,
    help: { en: "True when a condition is false.", zh: "条件不成立时成立。" },
    operands: [truth],
    bare: true,
  },
  cond_and: {
    test: true,
    help: { en: "True when all are true.", zh: "全部成立时成立。" },
    operands: [truth, truth],
    rest: truth,
  },
  cond_or: {
    test: true,
    help: { en: "True when any is true.", zh: "任一成立时成立。" },
    operands: [truth, truth],
    rest: truth,
  },
};

/** The signature of a function, by its key as a blueprint writes it. */
export function signatureOf(root: Value, key: string | number | undefined): Signature | undefined {
  const { standard, sigil, functions } = syntaxOf(root);
  const name = functions.find((known) => sigil + known === key);
  return name === undefined ? undefined : (standard ? standardSignatures : signatures)[name];
}

/** The keys of the functions worth offering for a field: those that give true or false only where that could fit. */
export function functionsFor(root: Value, { type }: FieldType): [string, Signature][] {
  const { standard, sigil, functions } = syntaxOf(root);
  const truthful = type === "boolean" || type === "any";
  return Object.entries(standard ? standardSignatures : signatures)
    .filter(([name, { test }]) => functions.includes(name) && (truthful || !test))
    .map(([name, signature]) => [sigil + name, signature]);
}

export const inputNames = (root: Value) => keysAt(root, sectionPath(root, "inputs"));

export function providedInputs(root: Value): string[] {
  if (syntaxOf(root).standard) return [];
  return ["Region", "ProjectId", "DomainId", "UserId", "StackName", "NoValue"].map((name) =>
    spelled(root, `HuaweiCloud.${name}`),
  );
}

export function keysAt(root: Value, path: Path): string[] {
  return Object.keys(asDict(at(root, path)));
}

export interface Scope {
  root: Value;
  catalog: Catalog;
  /** The names of the nodes that keywords such as SELF stand for. */
  keywords?: Readonly<Record<string, string | undefined>>;
}

export function typeOfNode({ root, catalog }: Scope, name: string): NodeType | undefined {
  return catalog.get(String(withCopied(root, name).type), name);
}

function namesOf(scope: Scope, names: Names, before: readonly (Value | undefined)[]): string[] {
  const [first, second] = before.map((value) => (isScalar(value) ? String(value) : undefined));
  const { root, keywords = {} } = scope;
  const named = keywords[first ?? ""] ?? first ?? "";
  switch (names) {
    case "input":
      return [...inputNames(root), ...providedInputs(root)];
    case "node":
      return [...syntaxOf(root).keywords.filter((keyword) => keyword in keywords), ...nodeNames(root)];
    case "attribute":
      return typeOfNode(scope, named)?.attributes.map(({ name }) => name) ?? [];
    case "property":
      return typeOfNode(scope, named)?.properties.map(({ name = "" }) => name) ?? [];
    case "artifact":
      return keysAt(root, [...pathOf(root, named), "artifacts"]);
    case "mapping":
      return keysAt(root, ["mappings"]);
    case "condition":
      return [...keysAt(root, ["conditions"]), "true", "false"];
    case "key": {
      const table = ["mappings", first ?? ""];
      const rows = keysAt(root, table);
      if (before.length === 1) return rows;
      const read = second !== undefined && rows.includes(second) ? [second] : rows;
      return [...new Set(read.flatMap((row) => keysAt(root, [...table, row])))];
    }
  }
}

/** Describes the operand that follows those in `before`, in a call that stands for `result`. */
export function operandType(
  scope: Scope,
  { operands, rest }: Signature,
  before: readonly (Value | undefined)[],
  result: FieldType,
): FieldType {
  const { label, type, names } = operands[before.length] ?? rest ?? key;
  if (type === "result") return { ...result, label: pick(label), required: false, default: undefined };
  return {
    type,
    label: pick(label),
    item: type === "list" ? { type: "any" } : undefined,
    choices: names && namesOf(scope, names, before),
    // A nested stack's outputs are attributes that no type lists.
    openChoices: names !== undefined && !["input", "node", "mapping", "condition"].includes(names),
    literal: names !== undefined && names !== "key" && names !== "condition",
  };
}

/** Which node a call reads, and what of it, is for the person to say unless the call is inside one. */
const namesNode = ({ operands }: Signature, index: number) => operands[0]?.names === "node" && index < 2;

/** A new call, which takes the field's present value as an operand where one can hold it. */
export function startCall(scope: Scope, name: string, result: FieldType, present: Value | undefined): Value {
  const signature = signatureOf(scope.root, name) as Signature;
  const holder = present === "" ? -1 : signature.operands.findIndex(({ type, names }) => !names && type !== "integer");
  const heir = name === "split" ? 1 : holder;
  const values: Value[] = [];
  for (const index of signature.operands.keys()) {
    const { type, choices } = operandType(scope, signature, values, result);
    const fits = index === heir && present != null && !(type === "list" && isScalar(present));
    const blank = type === "list" ? [""] : type === "integer" ? 0 : name === "split" && index === 0 ? "," : "";
    const first = choices?.[0] === "true" ? true : choices?.[0];
    values.push(fits ? present : namesNode(signature, index) && !scope.keywords ? "" : (first ?? blank));
  }
  if (name.endsWith("concat")) values.push("");
  return { [name]: signature.bare ? (values[0] ?? "") : values };
}

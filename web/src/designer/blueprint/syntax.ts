// Where each dialect writes things, and how it spells functions. No other file looks at the version.
import type { Draft } from "../text/draft";
import { onOneLine } from "../text/render";
import { asDict, at, isDict, isList, type Path, type Value } from "../text/value";

export type Section =
  | "inputs"
  | "mappings"
  | "conditions"
  | "node_templates"
  | "relationship_templates"
  | "groups"
  | "policies"
  | "workflows"
  | "substitution_mappings"
  | "outputs";

export interface Syntax {
  /** Text can be pasted as it is between blueprints of one family. */
  family: "AOS" | "TOSCA 1.x" | "TOSCA 2.0";
  /** Whether it has OASIS TOSCA's keynames: type definitions, `copy`, capabilities, interfaces and the rest. */
  standard: boolean;
  /** Whether metadata takes only strings, so that identity and layout are flat entries. */
  flatMetadata: boolean;
  /** Whether a requirement only repeats a reference in a property. Otherwise it stands alone. */
  mirrorsReferences: boolean;
  /** Whether policies are a list of named items, and not a map. */
  listsPolicies: boolean;
  /** The map that holds the sections. */
  body: Path;
  /** The sections that it has, in their usual order. */
  sections: readonly Section[];
  /** What a function's name begins with. Doubled, it is plain text. */
  sigil: "" | "$";
  /** Whether it is usual to write a function that reads something in brackets: {get_input: port}. */
  bracketsReads: boolean;
  /** Without the sigil. Where there is one, any other name after it is a call too. */
  functions: readonly string[];
  /** Those whose first argument names a node. */
  nodeFunctions: readonly string[];
  /** What stands in place of a node's name there. */
  keywords: readonly string[];
  /** The key that limits a value: a map of constraints, a list of them, or one clause. */
  limits: { key: "constraints" | "validation"; form: "map" | "list" | "clause" };
  /** The type of an input that is a secret, if it has one. */
  secretType?: string;
  /** Whether a description may be 中文##English. */
  bilingual: boolean;
  /** The keys between an interface and its operations. */
  operations: Path;
  /** Whether an operation maps its outputs to attributes. */
  mapsOutputs?: boolean;
  /** Whether it has types such as scalar-unit.size of its own. */
  scalarUnits?: boolean;
  /** The key that says how many of a node there are. */
  count?: string;
  /** The key by which an import names a profile, and the one that gives its types a prefix. */
  imports?: { profile: string; prefix: string };
}

const words = (text: string) => text.split(" ");

const aos: Syntax = {
  family: "AOS",
  standard: false,
  flatMetadata: false,
  mirrorsReferences: true,
  listsPolicies: false,
  body: [],
  sections: ["inputs", "mappings", "conditions", "node_templates", "policies", "outputs"],
  sigil: "",
  bracketsReads: false,
  functions: words(
    "get_input get_attribute get_reference get_in_map get_list_length concat split select base64_encode cond_eq cond_not cond_or cond_and cond_if",
  ),
  nodeFunctions: ["get_reference", "get_attribute"],
  keywords: [],
  limits: { key: "constraints", form: "map" },
  secretType: "password",
  bilingual: true,
  operations: [],
};

const simple: Syntax = {
  family: "TOSCA 1.x",
  standard: true,
  flatMetadata: true,
  mirrorsReferences: false,
  listsPolicies: true,
  body: ["topology_template"],
  sections: [
    "inputs",
    "node_templates",
    "relationship_templates",
    "groups",
    "policies",
    "workflows",
    "substitution_mappings",
    "outputs",
  ],
  sigil: "",
  bracketsReads: true,
  functions: words(
    "get_input get_property get_attribute get_operation_output get_artifact get_nodes_of_type concat join token",
  ),
  nodeFunctions: words("get_property get_attribute get_operation_output get_artifact"),
  keywords: words("SELF SOURCE TARGET HOST"),
  limits: { key: "constraints", form: "list" },
  bilingual: false,
  scalarUnits: true,
  operations: [],
  imports: { profile: "file", prefix: "namespace_prefix" },
};

const simple13: Syntax = { ...simple, operations: ["operations"], mapsOutputs: true };

const second: Syntax = {
  ...simple13,
  family: "TOSCA 2.0",
  body: ["service_template"],
  sigil: "$",
  count: "count",
  scalarUnits: false,
  functions: words(
    "get_input get_property get_attribute get_artifact value node_index relationship_index available_allocation and or not xor equal greater_than greater_or_equal less_than less_or_equal valid_values matches has_suffix has_prefix contains has_entry has_key has_all_entries has_all_keys has_any_entry has_any_key length concat join token union intersection sum difference product quotient remainder round floor ceil",
  ),
  nodeFunctions: words("get_property get_attribute get_artifact available_allocation"),
  keywords: ["SELF"],
  limits: { key: "validation", form: "clause" },
  imports: { profile: "profile", prefix: "namespace" },
};

/** A path from the map that holds the sections, whatever the dialect. */
export const withinBody = <T extends Path>(path: T) =>
  path.slice([simple, second].some(({ body }) => body[0] === path[0]) ? 1 : 0);

/** What a new blueprint may be, and how the designer's address asks for it. */
export const starts = [
  { family: aos.family, title: "AOS", query: "" },
  { family: simple13.family, title: "TOSCA 1.3", query: "?tosca=1.3" },
  { family: second.family, title: "TOSCA 2.0", query: "?tosca=2.0" },
];

export const versionKey = "tosca_definitions_version";

/** The syntax of a whole blueprint. One that names no standard version is AOS. */
export function syntaxOf(root: Value | undefined): Syntax {
  const version = at(root, [versionKey]);
  if (typeof version !== "string") return aos;
  if (version.startsWith("tosca_2")) return second;
  if (version.endsWith("simple_yaml_1_3")) return simple13;
  return /tosca_simple_|oasis-open\.org/.test(version) ? simple : aos;
}

/** The version that the shape of a blueprint suggests. */
export function likelyVersion(root: Value | undefined): string {
  if (at(root, simple.body) !== undefined) return "tosca_simple_yaml_1_3";
  return at(root, second.body) === undefined ? "huaweicloud_tosca_version_1_0" : "tosca_2_0";
}

export const sectionPath = (root: Value | undefined, section: Section): Path => [...syntaxOf(root).body, section];

/** Begins a section at its usual place, unless it is there, and gives its path. */
export function openSection(draft: Draft, section: Section): Path {
  const { body, sections, listsPolicies } = syntaxOf(draft.value);
  const path = [...body, section];
  const listed = listsPolicies && section === "policies";
  if (body.length > 0 && !isDict(draft.get(body))) draft.set(body, {});
  if (!isDict(draft.get(path)) && !(listed && isList(draft.get(path)))) {
    draft.set(path, listed ? [] : {}, [...sections.slice(sections.indexOf(section) + 1), "metadata"]);
  }
  return path;
}

export interface Call {
  /** Without the sigil, which `key` has. */
  name: string;
  key: string;
  argument: Value;
}

/** The function that a value of a blueprint calls, if it is a call. */
export function callOf(root: Value | undefined, value: Value | undefined): Call | undefined {
  const [only, ...others] = Object.entries(asDict(value));
  if (!only || others.length > 0) return undefined;
  const [key, argument] = only;
  const { sigil, functions } = syntaxOf(root);
  const calls = sigil ? key.startsWith(sigil) && !key.startsWith(sigil + sigil) : functions.includes(key);
  return calls ? { name: key.slice(sigil.length), key, argument } : undefined;
}

export function callTo(root: Value | undefined, name: string, argument: Value): Value {
  const { sigil, bracketsReads } = syntaxOf(root);
  const call = { [sigil + name]: argument };
  return bracketsReads && name.startsWith("get_") ? onOneLine(call) : call;
}

/** A string or a key as it is written so that it is not taken for a function. */
export function escaped(root: Value | undefined, text: string): string {
  const { sigil } = syntaxOf(root);
  return text.startsWith(sigil) ? sigil + text : text;
}

export function unescaped(root: Value | undefined, text: string): string {
  const { sigil } = syntaxOf(root);
  return text.startsWith(sigil + sigil) ? text.slice(sigil.length) : text;
}

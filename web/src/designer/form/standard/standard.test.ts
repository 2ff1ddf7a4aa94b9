import fc from "fast-check";
import { expect, test } from "vitest";
import { Catalog } from "../../catalog";
import { Draft } from "../../text/draft";
import { Source } from "../../text/source";
import { at, type Path, type Value } from "../../text/value";
import { splitQuantity } from "../controls";
import { deleteDeclared, inputFor, renameDeclared } from "../declarations";
import { functionsFor, startCall } from "../functions";
import { declareAttribute, editWithin, long, operationPath, scriptOf, scriptPath } from "./edits";
import { inheritedFile, interfacesOf } from "./inheritedScripts";
import { addRule, removeRule, ruleNames, rulesOf } from "./limits";

function edited(text: string, edit: (draft: Draft) => void): string {
  const draft = new Draft(new Source(text));
  edit(draft);
  return draft.finish().source.text;
}

const create = ["interfaces", "Standard", "create"];
const head = "web:\n  type: T\n";
const script = `${head}  interfaces:\n    Standard:\n      create: a.sh\n`;
const hosted = `${head}  requirements:\n    - host: vm\n`;
const host = ["requirements", 0, "host"];

test.each<[string, Path, Value | undefined, string]>([
  [head, [...create, ...scriptPath], "a.sh", script],
  [script, [...create, ...scriptPath], "b.sh", script.replace("a.sh", "b.sh")],
  [script, [...create, ...scriptPath], undefined, head],
  [script, [...create, "inputs", "A"], undefined, script],
  [
    script,
    [...create, "inputs", "A"],
    1,
    script.replace(" a.sh", "\n        implementation: a.sh\n        inputs:\n          A: 1"),
  ],
  [
    script,
    [...create, "implementation", "timeout"],
    9,
    script.replace(" a.sh", "\n        implementation:\n          primary: a.sh\n          timeout: 9"),
  ],
  [hosted, [...host, "node"], "other", hosted.replace("vm", "other")],
  [
    hosted,
    [...host, "relationship", "type"],
    "R",
    hosted.replace(" vm", "\n        node: vm\n        relationship: R"),
  ],
  [hosted, [...host, "node"], undefined, hosted.replace("vm", "{}")],
  [hosted, host, undefined, head],
  [hosted, ["attributes", "a"], "x", hosted.replace("  req", "  attributes:\n    a: x\n  req")],
])("%j with %j set to %j", (before, path, value, after) => {
  expect(edited(before, (draft) => editWithin(draft, ["web"], path, value))).toBe(after);
});

test("writing a short form out keeps its comment", () => {
  const text = script.replace("a.sh", "a.sh # installs it");
  expect(edited(text, (draft) => editWithin(draft, ["web"], [...create, "inputs", "A"], 1))).toContain("# installs it");
});

test("an edit to one part of an operation leaves the others as they were", () => {
  const parts = [scriptPath, ["inputs", "A"], ["outputs", "B"], ["implementation", "timeout"]];
  const read = (operation: Value | undefined) => [
    scriptOf(operation),
    ...parts.slice(1).map((path) => at(long(operation, "implementation"), path)),
  ];
  const edit = fc.tuple(fc.nat(3), fc.constantFrom(undefined, "a.sh", "脚本 b.sh", "yes"));
  const property = fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
    const wanted: (Value | undefined)[] = ["a.sh", undefined, undefined, undefined];
    let text = script;
    for (const [part, value] of edits) {
      text = edited(text, (draft) => editWithin(draft, ["web"], [...create, ...(parts[part] ?? [])], value));
      wanted[part] = value;
      expect(read(at(new Source(text).value, ["web", ...create]))).toEqual(wanted);
    }
  });
  fc.assert(property, { seed: 9, numRuns: 60 });
});

const versions = { old: "tosca_simple_yaml_1_0", simple: "tosca_simple_yaml_1_3", second: "tosca_2_0" };
const rootOf = (version: string) => ({ tosca_definitions_version: version });

test("a new operation goes beside the others, or where the version has them", () => {
  expect(operationPath(rootOf(versions.old), undefined, "start")).toEqual(["start"]);
  expect(operationPath(rootOf(versions.simple), { inputs: {} }, "start")).toEqual(["operations", "start"]);
  expect(operationPath(rootOf(versions.simple), { create: "a.sh" }, "start")).toEqual(["start"]);
});

test.each([
  [versions.simple, "topology_template", "get_input", { constraints: [{ greater_than: 0 }] }],
  [versions.second, "service_template", "$get_input", { validation: { $greater_than: ["$value", 0] } }],
])("an input of %s is made, renamed and deleted in its own syntax", (version, body, reader, rules) => {
  const text = `tosca_definitions_version: ${version}\n${body}:\n  node_templates:\n    web:\n      properties: {port: 80}\n`;
  const draft = new Draft(new Source(text));
  const port = [body, "node_templates", "web", "properties", "port"];
  const name = inputFor(draft, port, { type: "integer", constraints: [{ operator: "greater_than", operands: [0] }] });
  draft.set(port, { [reader]: name });
  renameDeclared(draft, "inputs", "web_port", "port");
  expect(draft.get([body, "inputs"])).toEqual({ port: { type: "integer", default: 80, ...rules } });
  expect(draft.get(port)).toEqual({ [reader]: "port" });
  deleteDeclared(draft, "inputs", "port");
  expect(draft.finish().source.text).toBe(text);
});

test.each([versions.simple, versions.second])("the rules of %s are read as they were added", (version) => {
  const draft = new Draft(new Source(`tosca_definitions_version: ${version}\nsize: {type: string}\n`));
  const names = ruleNames(draft.value);
  for (const name of names) addRule(draft, ["size"], name, 1);
  const rules = () => rulesOf(draft.value, ["size"]);
  expect(rules().map(({ name, operand = [] }) => [name, draft.get(operand)])).toEqual(names.map((name) => [name, 1]));
  for (const _ of names) for (const rule of rules().slice(0, 1)) removeRule(draft, ["size"], rule);
  expect(draft.get(["size"])).toEqual({ type: "string" });
});

test("each version offers its own functions", () => {
  const offered = (version: string) => functionsFor(rootOf(version), { type: "string" }).map(([key]) => key);
  expect(offered(versions.simple)).toContain("get_operation_output");
  expect(offered(versions.simple)).not.toContain("get_in_map");
  expect(offered(versions.second)).toContain("$sum");
  expect(offered(versions.second)).not.toContain("$equal");
  const scope = { root: rootOf(versions.second), catalog: new Catalog([]), keywords: { SELF: "web" } };
  expect(startCall(scope, "$concat", { type: "string" }, "x")).toEqual({ $concat: ["x", ""] });
  expect(startCall(scope, "$get_property", { type: "string" }, "x")).toEqual({ $get_property: ["SELF", ""] });
});

test("a new attribute goes into the node's own type, which is made if need be", () => {
  const version = `tosca_definitions_version: ${versions.simple}\n`;
  const body = "topology_template:\n  node_templates:\n    web:\n      type: Root\n";
  const after = edited(version + body, (draft) => ["url", "pid"].map((name) => declareAttribute(draft, "web", name)));
  const attributes = "      url:\n        type: string\n      pid:\n        type: string\n";
  const types = `node_types:\n  WebNode:\n    derived_from: Root\n    attributes:\n${attributes}`;
  expect(after).toBe(version + types + body.replace("Root", "WebNode"));
});

test("a type that is made for a node has a name of one word", () => {
  const text = `tosca_definitions_version: ${versions.simple}\ntopology_template:\n  node_templates:\n    web_app-1: {type: Root}\n`;
  expect(declareAttribute(new Draft(new Source(text)), "web_app-1", "url")).toBe("WebApp1Node");
});

test.each([
  ["20 GB", "20", "GB"],
  [".5d", ".5", "d"],
  ["123e3 kHz", "123e3", "kHz"],
  ["2EB", "2", "EB"],
  ["5 μs", "5", "μs"],
  ["1e3", "1e3", undefined],
  ["many", undefined, undefined],
])("%s is split into its number and its unit", (text, amount, unit) => {
  expect(splitQuantity(text)).toEqual({ amount, unit });
});

test.each([
  ["own", "create.sh"],
  ["types/base.yaml", "types/create.sh"],
  ["acme.base:1.0", undefined],
])("a script that an ancestor from %s gives is the file %s", (source, file) => {
  const entries = { "create.sh": "", "types/base.yaml": "", "types/create.sh": "" };
  const interfaces = [{ name: "Standard", operations: [{ name: "create", implementation: "create.sh" }] }];
  const [standard] = interfacesOf({ source: "own", ancestors: ["Base", "Root"], interfaces }, (name) =>
    name === "Base" ? { source, interfaces } : { source: "normative" },
  );
  expect(inheritedFile(entries, "create.sh", standard?.operations?.[0]?.source)).toBe(file);
});

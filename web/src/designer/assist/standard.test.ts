import { expect, test } from "vitest";
import { Catalog, type NodeType } from "../catalog";
import { Source } from "../text/source";
import { at, type Path } from "../text/value";
import { cursorAfter } from "./cursor";
import { helpAt } from "./hover";
import { suggestionsAt } from "./suggestions";

const catalog = new Catalog([
  {
    name: "App",
    help: { en: "An application.", zh: "" },
    properties: [{ name: "port", type: "integer" }],
    links: [{ property: "host", slot: "", targets: [], capability: "Container" }],
    interfaces: [{ name: "Standard", operations: [{ name: "create" }] }],
  },
  {
    name: "Machine",
    attributes: [{ name: "public_address" }],
    capabilities: [{ name: "host", types: ["Container"], properties: [{ name: "num_cpus", type: "integer" }] }],
  },
] as unknown as NodeType[]);
const definitions = { relationship_types: [{ name: "HostedOn" }], data_types: [{ name: "Credential" }] };

function readingOf(version: string, body: string) {
  const head = `tosca_definitions_version: ${version}\n${body}:\n  inputs:\n    size: {type: integer}\n  node_templates:\n    vm: {type: Machine}\n    web:\n      type: App\n`;
  const root = new Source(head).value;
  return { head, root, catalog, definitions, files: ["a.sh"], valueAt: (path: Path) => at(root, path) };
}
const simple = readingOf("tosca_simple_yaml_1_3", "topology_template");
const second = readingOf("tosca_2_0", "service_template");

test.each([
  [simple, "", "node_types", "conditions"],
  [simple, "  ", "outputs", "mappings"],
  [simple, "      ", "interfaces", "count"],
  [second, "      ", "count", "condition"],
  [simple, "    db:\n      type: ", "Machine", "get_input"],
  [
    simple,
    "    db:\n      type: Machine\n      capabilities:\n        host:\n          properties:\n            ",
    "num_cpus",
    "port",
  ],
  [simple, "      requirements:\n        - ", "host", "port"],
  [simple, "      requirements:\n        - host: ", "vm", "web"],
  [simple, "      requirements:\n        - host: {node: vm, capability: ", "host", "vm"],
  [simple, "      requirements:\n        - host: {relationship: ", "HostedOn", "vm"],
  [simple, "      interfaces: {Standard: {operations: {", "create", "operations"],
  [simple, "      interfaces: {Standard: {operations: {create: ", "a.sh", "vm"],
  [simple, "      properties: {port: ", "get_property", "get_reference"],
  [simple, "      properties: {port: {get_property: [SELF, ", "port", "SELF"],
  [second, "      properties: {port: ", "$get_input", "get_input"],
  [second, "      properties: {port: {$get_input: ", "size", "HuaweiCloud.Region"],
  [second, "  outputs: {a: {value: {$get_attribute: [vm, ", "public_address", "port"],
  [second, "node_types:\n  Own:\n    derived_from: ", "App", "HostedOn"],
  [second, "node_types:\n  Own:\n    properties:\n      a:\n        ", "validation", "constraints"],
  [simple, "data_types: {Own: {properties: {a: {type: ", "Credential", "App"],
])("case %#: the standard's own names are offered", (reading, typed, offered, withheld) => {
  const cursor = cursorAfter(reading.head + typed);
  const valueAt = (path: Path) => cursor?.written(path) ?? reading.valueAt(path);
  const labels = cursor ? suggestionsAt({ ...reading, valueAt }, cursor).map(({ label }) => label) : [];
  expect(labels).toContain(offered);
  expect(labels).not.toContain(withheld);
});

test("a node, a type and a keyname have help", () => {
  const web = ["service_template", "node_templates", "web"];
  expect(helpAt(second, { path: web, onKey: true })?.text).toBe("An application.");
  expect(helpAt(second, { path: [...web, "type"], onKey: false })?.text).toBe("An application.");
  expect(helpAt(second, { path: [...web, "type"], onKey: true })?.text).toBe("Its type.");
});

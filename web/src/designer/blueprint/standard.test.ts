import { describe, expect, test } from "vitest";
import { type Diagram, type DiagramEdge, edgeId } from "../../canvas/diagram";
import { card } from "../../canvas/geometry";
import { Catalog, type LinkType, type NodeType } from "../catalog";
import { converted } from "../text/convert";
import { elementAt } from "../text/places";
import { EditError, Source } from "../text/source";
import { at, type Path } from "../text/value";
import { Change } from "./change";
import { readClip } from "./clip";
import { copyOf } from "./copying";
import { addNode, deleteSelection, editProperty, moveNodes, rename } from "./gestures";
import { impactOf } from "./impact";
import { importProfile } from "./importing";
import { connect, mayLink, reconnect, waysBetween } from "./linking";
import { addNote, writeNote } from "./notes";
import { connectPair } from "./pairing";
import { paste } from "./pasting";
import { ownersIn, pathOf } from "./references";
import { callOf, escaped, syntaxOf, unescaped } from "./syntax";

const prose = { en: "", zh: "" };
const type = (name: string, rest: Partial<NodeType>): NodeType => ({
  ...{ name, stem: name.toLowerCase(), service: "", category: "", icon: "", title: prose, help: prose, source: "own" },
  ...{ container: false, properties: [], attributes: [], links: [], starter: {}, ...rest },
});
const needs = (property: string, capability: string, rest?: Partial<LinkType>): LinkType => ({
  ...{ property, slot: "", targets: [], capability, most: 1, ...rest },
});
const feature = { name: "feature", types: ["Node"] };
const dependency = needs("dependency", "Node", { most: 0 });
const types = [
  type("Machine", {
    container: true,
    capabilities: [feature, { name: "host", types: ["Compute"], validSources: ["Software"] }],
  }),
  type("App", {
    ancestors: ["Software"],
    capabilities: [feature],
    links: [needs("host", "Compute", { contained: true, least: 1 }), needs("db", "Endpoint", { most: 2 }), dependency],
  }),
  type("Stranger", { links: [needs("host", "Compute", { contained: true })] }),
  type("Db", { capabilities: [feature, { name: "sql", types: ["Sql", "Endpoint"] }] }),
  type("Pair", {
    capabilities: [
      { name: "main", types: ["Endpoint"], most: 1 },
      { name: "spare", types: ["Endpoint"], most: 1 },
    ],
  }),
  type("Scaling", { policy: true }),
];
const bucket = type("HuaweiCloud.OBS.Bucket", {
  ...{ source: undefined, stem: "bucket" },
  starter: { region: { get_input: "HuaweiCloud.Region" } },
});
const catalog = new Catalog([bucket]);
catalog.use({ parts: [{ key: "own", types }] });

const v13 = "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n";
const v20 = "tosca_definitions_version: tosca_2_0\nservice_template:\n  node_templates:\n";
const plain = (nodes: Record<string, string>) =>
  Object.entries(nodes).reduce((text, [name, of]) => `${text}    ${name}:\n      type: ${of}\n`, "");
const origin = { x: 0, y: 0 };

/** A blueprint whose nodes have their names for IDs, and the picture that its gestures foresee. */
class Design {
  source: Source;
  diagram: Diagram;
  remark?: string;
  constructor(text: string, parents: Record<string, string> = {}, edges: DiagramEdge[] = []) {
    this.source = new Source(text);
    const nodes = ownersIn(this.source.value).map((owner, index) => {
      const of = String(at(this.source.value, [...pathOf(this.source.value, owner), "type"]));
      const look = { icon: "", category: "", container: of === "Machine", box: { x: index * 400, y: 0, ...card } };
      return { ...owner, ...look, id: owner.name, type: of, parent: parents[owner.name] };
    });
    this.diagram = { nodes, edges };
  }
  get change(): Change {
    return new Change(this.source, this.diagram, catalog);
  }
  do(gesture: (change: Change) => unknown): this {
    const { change } = this;
    gesture(change);
    const { edit, diagram } = change.finish();
    [this.source, this.diagram, this.remark] = [edit.source, diagram, change.remark];
    return this;
  }
  /** The text without its layout. */
  get text(): string {
    return this.source.text.replace(/^metadata:\n( {2}stackwright.*\n)+/m, "");
  }
  at(...path: Path) {
    return at(this.source.value, [...syntaxOf(this.source.value).body, ...path]);
  }
  requirements(name: string) {
    return this.at("node_templates", name, "requirements");
  }
  move(id: string, into?: string): this {
    return this.do((change) => moveNodes(change, new Set([id]), { x: 0, y: 400 }, { id: into }));
  }
}

const line = (from: string, to: string, property: string): DiagramEdge => ({ from, to, property, kind: "property" });

test("functions are told from text in each dialect", () => {
  const [simple, second] = [new Source(v13).value, new Source(v20).value];
  expect(callOf(simple, { get_property: ["a", "b"] })?.name).toBe("get_property");
  expect(callOf(simple, { get_reference: "a" })).toBeUndefined();
  expect(callOf(second, { $custom: [] })).toEqual({ name: "custom", key: "$custom", argument: [] });
  expect([callOf(second, { get_input: "a" }), callOf(second, { $$price: 1 })]).toEqual([undefined, undefined]);
  expect([escaped(second, "$5"), unescaped(second, "$$5"), escaped(simple, "$5")]).toEqual(["$$5", "$5", "$5"]);
});

describe.each([v13, v20])("%#", (head) => {
  test("a host is written by dropping in, changed by moving and removed by dragging out", () => {
    const text = head + plain({ a: "Machine", b: "Machine", app: "App # ours" });
    const design = new Design(text).move("app", "a");
    expect(design.text).toBe(`${text}      requirements:\n        - host: a\n`);
    expect(design.move("app", "b").requirements("app")).toEqual([{ host: "b" }]);
    expect(design.move("app").text).toBe(text);
    expect(Object.values(at(design.source.value, ["metadata"]) ?? {})).toEqual(Array(3).fill(expect.any(String)));
  });

  test("a new node has a flat id, and a policy is an item of a list", () => {
    const design = new Design(head + plain({ a: "Machine" }));
    design.do((change) => addNode(change, types[1] as NodeType, "a", origin, "nearby"));
    const id = design.diagram.nodes[1]?.id;
    expect(design.at("node_templates", "app-1")).toEqual({
      type: "App",
      requirements: [{ host: "a" }],
      metadata: { "stackwright.id": id },
    });
    design.do((change) => connect(change, addNode(change, types[5] as NodeType, undefined, origin, "nearby"), "a"));
    expect(design.at("policies")).toMatchObject([{ "scaling-1": { type: "Scaling", targets: ["a"] } }]);
    const policy = design.diagram.nodes.find((node) => node.policy)?.id ?? "";
    expect(elementAt(design, design.source.text.indexOf("type: Scaling"))).toBe(policy);
    expect(design.do((change) => deleteSelection(change, new Set([policy]))).at("policies")).toBeUndefined();
    expect(design.source.text).not.toContain(policy);
  });

  test("a note is two strings", () => {
    const design = new Design(head + plain({ a: "Db" })).do((change) => addNote(change, { x: 100, y: 48 }));
    const id = design.diagram.notes?.[0]?.id ?? "";
    design.do((change) => writeNote(change, id, "两行\nof text"));
    expect(at(design.source.value, ["metadata"])).toEqual({
      [`stackwright.note.${id}`]: "两行\nof text",
      [`stackwright.box.${id}`]: "0 0 200 96",
      "stackwright.box.a": "0 0 168 56",
    });
    expect(elementAt(design, design.source.text.indexOf("of text"))).toBe(id);
  });
});

test("only valid sources are hosted, and a type without dependency says what it needs", () => {
  expect([catalog.fitsIn("App", "Machine"), catalog.fitsIn("Stranger", "Machine")]).toEqual([true, false]);
  const design = new Design(v13 + plain({ a: "Machine", odd: "Stranger", app: "App", other: "App" }));
  expect(() => connect(design.change, "odd", "a")).toThrow(
    "a has no capability that odd needs. It needs: host (Compute).",
  );
  expect(design.do((change) => connect(change, "app", "other")).requirements("app")).toEqual([{ dependency: "other" }]);
  expect(design.remark).toContain("plain dependency");
  expect(() => connect(design.change, "other", "app")).toThrow("cycle");
});

test("occurrences bound requirements and capabilities, and one of several capabilities is named", () => {
  const design = new Design(v13 + plain({ x: "App", y: "App", z: "App", pair: "Pair", d: "Db", e: "Db" }));
  const node = (id: string) => design.change.node(id);
  const ways = (from: string) => waysBetween(design.source.value, catalog, node(from), node("pair"));
  expect(ways("x").map((way) => way.capability)).toEqual(["main", "spare"]);
  design.do((change) => connect(change, "x", "pair", ways("x")[1]?.link, "spare"));
  expect(design.requirements("x")).toEqual([{ db: { node: "pair", capability: "spare" } }]);
  design.do((change) => connect(change, "pair", "y"));
  expect(design.requirements("y")).toEqual([{ db: { node: "pair", capability: "main" } }]);
  expect(mayLink(design.source.value, catalog, node("z"), node("pair"))).toBe(false);
  expect(() => connect(design.change, "z", "pair")).toThrow("pair already fulfils as many db requirements");
  design.do((change) => connect(change, "x", "d"));
  expect(() => connect(design.change, "x", "e")).toThrow("at most 2 times");
});

test("the long form keeps its other keys while its line is moved and removed", () => {
  const long = `      requirements:
        - db:
            node: pair # the first
            capability: spare
            relationship: { type: Tls, properties: { port: 1 } }
`;
  const relationship = { type: "Tls", properties: { port: 1 } };
  const text = `${v13}${plain({ pair: "Pair", d: "Db", y: "App", x: "App" })}${long}`;
  const design = new Design(text, {}, [line("x", "pair", "db")]);
  design.do((change) => reconnect(change, line("x", "pair", "db"), "to", "d"));
  expect(design.text).toBe(text.replace("node: pair", "node: d").replace(/.*capability: spare\n/, ""));
  design.do((change) => reconnect(change, line("x", "d", "db"), "from", "y"));
  expect([design.requirements("x"), design.requirements("y")]).toEqual([
    undefined,
    [{ db: { node: "d", relationship } }],
  ]);
  design.do((change) => deleteSelection(change, new Set([edgeId(line("y", "d", "db"))])));
  expect([design.requirements("y"), design.diagram.edges]).toEqual([[{ db: { relationship } }], []]);
  expect(design.do((change) => connect(change, "y", "d")).requirements("y")).toEqual([
    { db: { node: "d", relationship } },
  ]);
});

test("a line that the server matched explains itself, and drawing it writes it", () => {
  const matched = { ...line("x", "d", "db"), matched: true };
  const design = new Design(
    `${v13}${plain({ d: "Db", e: "Db", x: "App" })}      requirements:\n        - db: Db\n`,
    {},
    [matched],
  );
  expect(() => deleteSelection(design.change, new Set([edgeId(matched)]))).toThrow("This line is not in the text");
  expect(() => reconnect(design.change, matched, "to", "e")).toThrow("This line is not in the text");
  design.do((change) => connect(change, "x", "e"));
  expect([design.requirements("x"), design.diagram.edges]).toEqual([[{ db: "e" }], [line("x", "e", "db")]]);
});

const named = `${v13}    db:
      type: Db
      properties: { port: 5432 }
    twin:
      copy: db
    app:
      type: App
      properties:
        own: { get_property: [SELF, db, port] }
        url: { concat: [x, { get_property: [db, port] }] }
      requirements:
        - db: { node: db, relationship: Tls }
      interfaces:
        Standard:
          create:
            implementation: db
            inputs:
              a: { get_operation_output: [db, Standard, create, a] }
              b: { get_artifact: [db, dump] }
              c: db
  groups:
    all: { type: Group, members: [db, app] }
  policies:
    - scale:
        type: Scaling
        targets: [db, all]
        triggers:
          hot: { event: e, target_filter: { node: db } }
  workflows:
    backup:
      preconditions:
        - target: db
      steps:
        stop: { target: all, on_success: [dump] }
        dump: { target: db }
  substitution_mappings:
    node_type: Whole
    properties:
      size: [db]
    capabilities:
      sql: [db, sql]
      long: { mapping: [db, sql] }
  outputs:
    port: { value: { get_attribute: [db, port] } }
`;

test("a rename follows every mention and nothing else", () => {
  const design = new Design(named).do((change) => rename(change, "db", "store"));
  const others = /SELF, db|- db:|implementation: db|c: db|size: \[db/;
  const wanted = named.replace(new RegExp(`${others.source}|\\bdb\\b`, "g"), (found) =>
    found === "db" ? "store" : found,
  );
  expect(design.text.replace("      metadata:\n        stackwright.id: db\n", "")).toBe(wanted);
  design.do((change) => rename(change, "all", "every"));
  expect(design.at("policies", 0, "scale", "targets")).toEqual(["store", "every"]);
  expect(design.at("workflows", "backup", "steps", "stop", "target")).toBe("every");
  expect(() => rename(design.change, "app", "HOST")).toThrow("keyword");
  expect(() => rename(design.change, "app", "every")).toThrow("already named");
});

test("a rename follows the paths and indices of 2.0", () => {
  const text = `${v20}${plain({ store: "Db", app: "App" })}      properties:
        a: { $get_attribute: [store, 0, CAPABILITY, sql, port] }
        b: { $$get_attribute: [keep, port] }
      requirements:
        - db: [store, $node_index]
        - db: { node: [store, 1] }
  substitution_mappings:
    requirements:
      - one: [[store, a], [app, db]]
      - two: store
`.replaceAll("keep", "store");
  const design = new Design(text).do((change) => rename(change, "store", "kept"));
  expect(design.text.match(/^.*\bstore\b.*$/gm)?.map((one) => one.trim())).toEqual([
    "stackwright.id: store",
    "b: { $$get_attribute: [store, port] }",
  ]);
});

test("deleting lists and removes every mention, and writes a copy out", () => {
  const design = new Design(named);
  const { references, policyTargets, outputs, others } = impactOf(design.change, new Set(["db"]));
  expect([references.map((one) => one.property), policyTargets.map((one) => one.from.name), outputs]).toEqual([
    ["url", "db"],
    ["all", "scale"],
    ["port"],
  ]);
  expect(others).toEqual(expect.arrayContaining(["node_templates.twin.copy", "workflows.backup.steps.dump"]));
  expect(others).toHaveLength(8);
  design.do((change) => deleteSelection(change, new Set(["db"])));
  expect(design.at()).toEqual({
    node_templates: {
      twin: { type: "Db", properties: { port: 5432 } },
      app: {
        type: "App",
        properties: { own: { get_property: ["SELF", "db", "port"] } },
        interfaces: { Standard: { create: { implementation: "db", inputs: { c: "db" } } } },
      },
    },
    groups: { all: { type: "Group", members: ["app"] } },
    policies: [{ scale: { type: "Scaling", targets: ["all"], triggers: { hot: { event: "e" } } } }],
    workflows: { backup: { steps: { stop: { target: "all" } } } },
    substitution_mappings: { node_type: "Whole", properties: { size: ["db"] } },
  });
});

test("a copy goes where its original goes, until it is moved itself", () => {
  const text = `${v13}${plain({ a: "Machine", b: "Machine", app: "App" })}      requirements: [host: a]\n    twin: { type: App, copy: app }\n`;
  const design = new Design(text, { app: "a", twin: "a" }).move("app", "b");
  expect(design.change.node("twin").parent).toBe("b");
  expect([design.move("twin").requirements("twin"), design.requirements("app")]).toEqual([[], [{ host: "b" }]]);
});

test("what is pasted brings its types, inputs and imports, and another dialect is refused", () => {
  const text = `${v13.replace("topology", "imports: [mine.yaml]\nnode_types:\n  Own: # kept\n    derived_from: Imported\n  Unused: {}\ntopology")}    own:
      type: Own
      properties: { size: { get_input: size } }
      requirements: [host: a]
${plain({ a: "Machine" })}  inputs:
    size: { type: integer }
  policies:
    - scale: { type: Scaling, targets: [own] }
`;
  const from = new Design(text);
  const copied = copyOf(from.source, from.diagram, new Set(["own", "scale"]))?.text ?? "";
  const design = new Design(v13 + plain({ own: "Db" }));
  const pasting = (clip: string) => (change: Change) =>
    paste(change, readClip(catalog, clip, change.draft.value).source, {});
  design.do((change) => expect(pasting(copied)(change)).toEqual({ count: 2, dropped: ["a"] }));
  expect(design.source.value).toMatchObject({
    imports: ["mine.yaml"],
    node_types: { Own: { derived_from: "Imported" } },
  });
  expect(design.text).toMatch(/^[^\n]*\nimports:.*# kept.*topology_template/s);
  expect(design.text).not.toContain("Unused");
  expect(design.at()).toMatchObject({
    inputs: { size: { type: "integer" } },
    node_templates: { "own-2": { type: "Own" } },
    policies: [{ scale: { targets: ["own-2"] } }],
  });
  expect(design.do(pasting("bare:\n  type: Db\n")).at("node_templates", "bare", "type")).toBe("Db");
  expect(() => new Design(v20).do(pasting(copied))).toThrow("The clipboard holds TOSCA 1.x elements");
  expect(() => new Design("node_templates: {}\n").do(pasting(copied))).toThrow("a blueprint in AOS");
});

test("the catalog is a profile, whose types are written with its prefix and in the dialect's functions", () => {
  const design = new Design(v20).do(({ draft }) => importProfile(draft, "stackwright.catalog"));
  expect(design.text).toBe(v20.replace("service", "imports:\n  - profile: stackwright.catalog\nservice"));
  const importing = new Catalog([bucket]);
  importing.use({ parts: [] });
  expect([importing.types, importing.get(bucket.name)]).toEqual([[], undefined]);
  importing.use({ parts: [], catalogPrefix: "sw:" });
  const change = new Change(design.source, design.diagram, importing);
  addNode(change, bucket, undefined, origin, "nearby");
  expect(change.draft.get(["service_template", "node_templates", "bucket-1"])).toMatchObject({
    type: "sw:HuaweiCloud.OBS.Bucket",
    properties: { region: { $get_input: "HuaweiCloud.Region" } },
  });
  expect(importing.get("sw:HuaweiCloud.OBS.Bucket")?.stem).toBe("bucket");
});

test("a function that is a key is read and edited around, but cannot become JSON", () => {
  const keyed = "      properties:\n        a: b\n        { concat: [a, b] }: c\n";
  const design = new Design(v13 + plain({ x: "Db" }) + keyed);
  design.do((change) => editProperty(change, "x", ["d"], 1)).do((change) => editProperty(change, "x", ["a"], "e"));
  expect(design.text).toContain(`${keyed.replace("a: b", "a: e")}        d: 1\n`);
  expect(() => converted(design.source)).toThrow(EditError);
});

test("a policy type and a node type may share a name", () => {
  const both = new Catalog([]);
  both.use({ parts: [{ key: "", types: [type("Root", {}), type("Root", { policy: true })] }] });
  both.nest(new Design(`${v20}  policies:\n    - rule: { type: Root }\n`).diagram.nodes);
  expect([both.get("Root")?.policy, both.get("Root", "rule")?.policy, both.applies("Root", "Root")]).toEqual([
    undefined,
    true,
    true,
  ]);
});

test.each([
  [v13, "{get_attribute: [other, id]}"],
  [v20, "{$get_attribute: [other, id]}"],
])("a line that carries a value into a standard node stays, as one dependency (%#)", (head, read) => {
  const design = new Design(head + plain({ app: "App", other: "HuaweiCloud.OBS.Bucket" }));
  for (const slot of ["store", "spare"]) {
    design.do((change) => {
      const [from, to] = [change.node("app"), change.node("other")];
      connectPair(change, { from, to, slot, attribute: "id", field: { type: "string" }, free: true });
    });
  }
  expect(design.text).toContain(
    `      properties:\n        store: ${read}\n        spare: ${read}\n      requirements:\n        - dependency: other\n    other:`,
  );
  expect(design.diagram.edges).toEqual([{ from: "app", to: "other", kind: "dependency" }]);
});

test("a new node whose type needs a name takes its own", () => {
  const design = new Design(v13 + plain({ a: "Machine" }));
  const named = (stem: string, rest: object) => type(stem, { properties: [{ name: "name", type: "string", ...rest }] });
  for (const one of [named("Store", { required: true }), named("Label", {})]) {
    design.do((change) => addNode(change, one, undefined, origin, "nearby"));
  }
  expect(design.at("node_templates", "store-1", "properties")).toEqual({ name: "store-1" });
  expect(design.at("node_templates", "label-1", "properties")).toBeUndefined();
});

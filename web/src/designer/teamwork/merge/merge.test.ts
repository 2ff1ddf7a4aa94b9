import fc from "fast-check";
import { v5 as nameId } from "uuid";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { conflictsIn, mergeFiles, resolved } from "./merge";

function merge(base: string | undefined, mine: string, theirs: string, path = "") {
  const merged = mergeFiles(base === undefined ? undefined : { [path]: base }, { [path]: mine }, { [path]: theirs });
  return {
    conflicts: conflictsIn(merged).map((conflict) => conflict.path.join(".")),
    mine: resolved(merged, (conflict) => conflict.mine)[path] ?? "",
    theirs: resolved(merged, (conflict) => conflict.theirs)[path] ?? "",
  };
}

const node = (name: string, size = 1) =>
  `  ${name}:\n    type: Disk\n    properties:\n      size: ${size}\n      zone: a\n`;
const base = `# 磁盘\nnode_templates:\n${node("db")}`;
const layout = (...entries: string[]) => `metadata:\n  Designer:\n${entries.map((entry) => `    ${entry}\n`).join("")}`;
const block = (name: string) => `\nresource "a" "${name}" {\n  size = 1\n}\n`;
const blank = "node_templates: {}\n";

test.each([
  [
    "neighbouring lines",
    base,
    base.replace("size: 1", "size: 2"),
    base.replace("zone: a", "zone: b # why"),
    base.replace("size: 1", "size: 2").replace("zone: a", "zone: b # why"),
  ],
  ["a node each at the end", base, base + node("x"), base + node("y"), base + node("y") + node("x")],
  [
    "a property and a node at the end",
    base,
    `${base}      tag: t\n`,
    base + node("y"),
    `${base}      tag: t\n${node("y")}`,
  ],
  [
    "a first node each",
    blank,
    `node_templates:\n${node("x")}`,
    `node_templates:\n${node("y")}`,
    `node_templates:\n${node("y")}${node("x")}`,
  ],
  [
    "a first layout each",
    base,
    base + layout("a: {x: 1}", "b: {x: 2}"),
    base + layout("a: {x: 5}", "c: {x: 3}"),
    base + layout("a: {x: 1}", "c: {x: 3}", "b: {x: 2}"),
  ],
  [
    "a rename and an edit",
    base,
    base.replace("db:", "data:"),
    base.replace("size: 1", "size: 9"),
    `# 磁盘\nnode_templates:\n${node("data", 9)}`,
  ],
  ["an item each", "l:\n- a\n", "l:\n- a\n- b\n", "l:\n- a\n- c\n", "l:\n- a\n- c\n- b\n"],
  ["a comment each", base, `${base}# mine\n`, `${base}# theirs\n`, `${base}# theirs\n# mine\n`],
])("merges %s", (_, old, mine, theirs, wanted) => {
  expect(merge(old, mine, theirs)).toEqual({ conflicts: [], mine: wanted, theirs: wanted });
});

test.each([
  [
    "one value",
    base.replace("size: 1", "size: 2"),
    base.replace("size: 1", "size: 3"),
    "node_templates.db.properties.size",
  ],
  ["one new name", base + node("x", 2), base + node("x", 3), "node_templates.x"],
  [
    "an edit to a deleted node",
    `# 磁盘\nnode_templates:\n  z: 1\n`,
    `${base.replace("size: 1", "size: 3")}  z: 1\n`,
    "node_templates.db",
  ],
  ["an addition to an emptied mapping", `# 磁盘\n${blank}`, base + node("x"), "node_templates"],
  ["a rename to the other's new name", base.replace("db:", "x:"), base + node("x", 3), "node_templates"],
])("asks about %s", (_, mine, theirs, place) => {
  expect(merge(base, mine, theirs)).toEqual({ conflicts: [place], mine, theirs });
});

test("without a base, any difference is a question", () => {
  expect(merge(undefined, base, base + node("x")).conflicts).toEqual([""]);
});

test("HCL blocks and files merge", () => {
  const old = block("a");
  expect(merge(old, old + block("b"), old + block("c"), "main.tf").mine).toBe(old + block("c") + block("b"));
  const edited = `# mine\n${old}`;
  expect(merge(old, edited + block("b"), old + block("c"), "main.tf").mine).toBe(edited + block("c") + block("b"));
  const merged = mergeFiles({ a: "1", b: "1" }, { a: "2", b: "1" }, { a: "1", c: "3" });
  expect(resolved(merged, () => ["?"])).toEqual({ a: "2", c: "3" });
});

const seeded = { seed: 4, numRuns: 150 };

test("separate edits all survive, in YAML and in JSON", () => {
  type Nodes = Record<string, { id: string; type: string; properties: Record<string, number> }>;
  const edits = fc.uniqueArray(
    fc.record({ node: fc.nat(5), key: fc.nat(3), kind: fc.constantFrom("set", "unset", "add"), mine: fc.boolean() }),
    { selector: (edit) => `${edit.node}.${edit.key}`, maxLength: 12 },
  );
  const deletions = fc.uniqueArray(fc.tuple(fc.integer({ min: 6, max: 8 }), fc.boolean()), { selector: ([n]) => n });
  fc.assert(
    fc.property(edits, deletions, fc.boolean(), (all, deleted, json) => {
      const after = (by: (mine: boolean) => boolean) => {
        const nodes: Nodes = {};
        const add = (id: string) =>
          Object.assign(nodes, { [id]: { id, type: `T${id}`, properties: { p0: 0, p1: 0, p2: 0, fixed: 0 } } });
        for (let n = 0; n < 9; n++) add(`n${n}`);
        for (const { node, key, kind } of all.filter(({ mine }) => by(mine))) {
          const properties = nodes[`n${node}`]?.properties ?? {};
          if (kind === "add") add(`new${node}${key}`);
          else if (kind === "set") properties[`p${key}`] = 7;
          else delete properties[`p${key}`];
        }
        for (const [n, mine] of deleted) if (by(mine)) delete nodes[`n${n}`];
        return { node_templates: nodes };
      };
      const write = (value: object) => (json ? `${JSON.stringify(value, null, 2)}\n` : stringify(value));
      const merged = merge(write(after(() => false)), write(after((mine) => mine)), write(after((mine) => !mine)));
      expect(merged.conflicts).toEqual([]);
      expect(json ? JSON.parse(merged.mine) : parse(merged.mine)).toEqual(after(() => true));
    }),
    { ...seeded, numRuns: 50 },
  );
});

test("whatever the text, no line that someone wrote is lost", () => {
  const shapes = ["k@: 1", "k@:", "  k@: 1", "  k@:", "    k@: 1", "  - i@", "# c@", "k@: |", " {@", "\tk@"];
  const edits = fc.array(fc.tuple(fc.nat(12), fc.nat(2), fc.option(fc.constantFrom(...shapes))), { maxLength: 4 });
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...shapes), { minLength: 1 }),
      edits,
      edits,
      fc.constantFrom("", "a.tf"),
      (start, a, b, path) => {
        const old = start.map((shape, i) => shape.replace("@", `${i}`));
        const [mine = [], theirs = []] = [a, b].map((some, side) =>
          some.reduce(
            (lines, [at, count, shape], i) =>
              lines.toSpliced(at, count, ...(shape ? [shape.replace("@", `new${side}${i}`)] : [])),
            old,
          ),
        );
        const merged = merge(old.join("\n"), mine.join("\n"), theirs.join("\n"), path);
        for (const [lines, result] of [
          [mine, merged.mine],
          [theirs, merged.theirs],
        ] as const) {
          expect(result.split("\n")).toEqual(expect.arrayContaining(lines.filter((line) => line.includes("new"))));
        }
      },
    ),
    seeded,
  );
});

test("a conversion to JSON merges with an edit to the YAML", () => {
  const asJson = (text: string) => `${JSON.stringify(parse(text), null, 2)}\n`;
  const edited = base.replace("size: 1", "size: 2");
  for (const merged of [merge(base, asJson(base), edited), merge(base, edited, asJson(base))]) {
    expect(merged).toMatchObject({ conflicts: [], mine: asJson(edited) });
  }
});

test("a standard blueprint merges by node, by policy and by box", () => {
  const text = (nodes: string, rest = "", boxes = "") =>
    `topology_template:\n  node_templates:\n${nodes}${rest}metadata:\n  stackwright.box.a: ${boxes || "0 0 1 1"}\n`;
  const named = (name: string, type = "Compute") => `    ${name}:\n      type: ${type}\n`;
  const policy = (name: string, target = "a") => `    - ${name}:\n        targets: [${target}]\n`;
  const input = (name: string) => `    ${name}: {}\n`;
  const old = text(named("a"), `  policies:\n${policy("p")}`);
  const mine = text(named("a"), `  policies:\n${policy("p", "a, b")}${policy("q")}  inputs:\n${input("x")}`, "5 5 1 1");
  const theirs = text(
    named("a") + named("b"),
    `  policies:\n${policy("p")}${policy("r")}  inputs:\n${input("y")}`,
    "9 9 1 1",
  );
  const rest = `  policies:\n${policy("p", "a, b")}${policy("r")}${policy("q")}  inputs:\n${input("y")}${input("x")}`;
  expect(merge(old, mine, theirs)).toMatchObject({
    conflicts: [],
    mine: text(named("a") + named("b"), rest, "5 5 1 1"),
  });

  const [one, other] = [text(named("a") + named("b")), text(named("a") + named("b", "DBMS"))];
  expect(merge(text(named("a")), one, other).conflicts).toEqual(["topology_template.node_templates.b"]);
  const id = `      metadata:\n        stackwright.id: ${nameId("a", nameId.URL)}\n`;
  expect(merge(text(named("a")), text(named("z") + id), text(named("a", "DBMS"))).mine).toBe(
    text(named("z", "DBMS") + id),
  );
});

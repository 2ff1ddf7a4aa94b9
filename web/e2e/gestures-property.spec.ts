// Random gestures over real blueprints. GESTURE_ROUNDS=20 runs more of them, and GESTURE_SEED others.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { ChangeSet, Text } from "@codemirror/state";
import fc from "fast-check";
import { Lexer } from "yaml";
import { completed, type Diagram, edgeId } from "../src/canvas/diagram";
import type { Analysis } from "../src/designer/api";
import { align, applyLayout, distribute } from "../src/designer/blueprint/arranging";
import { type Change, Refusal } from "../src/designer/blueprint/change";
import { readClip } from "../src/designer/blueprint/clip";
import { landingIn } from "../src/designer/blueprint/containment";
import { copyOf } from "../src/designer/blueprint/copying";
import { addLinked, extensionsOf } from "../src/designer/blueprint/extending";
import { addNode, deleteSelection, editProperty, moveNodes, rename } from "../src/designer/blueprint/gestures";
import { connect, fitTogether, reconnect } from "../src/designer/blueprint/linking";
import { mentionsOf } from "../src/designer/blueprint/mentions";
import { addNote, resizeNote, writeNote } from "../src/designer/blueprint/notes";
import { paste } from "../src/designer/blueprint/pasting";
import { ownersIn, pathOf } from "../src/designer/blueprint/references";
import { applySplices, lineEnd, lineStart } from "../src/designer/text/lines";
import { Source } from "../src/designer/text/source";
import { type Design, Judge } from "./design";
import { expect, test } from "./harness";
import { root } from "./programs";

const shared = path.join(root, "..", "shared");
const folders = [
  path.join(root, "server/templates/public"),
  path.join(root, "server/catalog/testdata/examples"),
  path.join(shared, "corpus/aos"),
];
const rounds = Number(process.env.GESTURE_ROUNDS ?? 1);
const seed = Number(process.env.GESTURE_SEED ?? 4);

/** One round takes a sample, so that its time does not grow with the catalog. */
function sampleOf(folders: readonly string[], most: number): string[] {
  const all = folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (name.endsWith(".yaml") ? path.join(folder, name) : [])),
    );
  const length = Math.min(most, all.length);
  const some = fc.shuffledSubarray(all.toSorted(), { minLength: length, maxLength: length });
  return rounds > 1 ? all : fc.sample(some, { seed, numRuns: 1 }).flat();
}

const own = ["shop-1.3.yaml", "shop-2.0.yaml"].map((name) => path.join(root, "web/e2e/fixtures", name));
const suites = {
  AOS: sampleOf(folders, 24),
  standard: [...own, ...own, ...own, ...own, ...sampleOf([path.join(shared, "corpus/tosca/valid")], 3)],
};
const misfit =
  /unknown_node|repeated_id|cycle|standard\.(copy|requirement\.(unknown|no_capability|source|not_related))/;
const stepsPerFile = 12;
const awkward = ["yes", "0755", "1.10", "数据库", "a: b # c", "two\nlines\n", "", "it's"];

/** The text with a comment above each node and one inside it, or as JSON. */
function dressed(text: string, asJson: boolean): string {
  const source = new Source(text);
  if (asJson) return `${JSON.stringify(source.root?.toJSON(), null, 2)}\n`;
  const splices = ownersIn(source.value).flatMap((owner, index) => {
    const { from } = source.locate(pathOf(source.value, owner));
    const [start, end] = [
      lineStart(text, from),
      lineEnd(text, source.locate([...pathOf(source.value, owner), "type"]).from),
    ];
    return [
      { from: start, to: start, insert: `${text.slice(start, from)}# above ${index} 注释\n` },
      { from: end, to: end, insert: ` # inside ${index}` },
    ];
  });
  return applySplices(text, splices);
}

const commentsIn = (text: string) => [...new Lexer().lex(text)].filter((token) => token.startsWith("#"));

/** What a person sees. Boxes count only where the text gives them. */
function seen({ nodes, edges, notes = [] }: Diagram, placed: ReadonlySet<string>) {
  const name = (id?: string) => nodes.find((node) => node.id === id)?.name;
  return {
    nodes: nodes
      .map((n) => `${n.name} ${n.id} ${n.type.toLowerCase()} ${n.policy ? "policy" : `in ${name(n.parent)}`}`)
      .sort(),
    boxes: nodes
      .flatMap(({ id, name, box }) => (placed.has(id) ? `${name} ${box.x} ${box.y} ${box.width} ${box.height}` : []))
      .sort(),
    // Only the server knows what it matches.
    edges: edges
      .filter((edge) => !edge.matched)
      .map((edge) => `${name(edge.from)} ${edge.kind} ${edge.property ?? ""} ${name(edge.to)}`)
      .sort(),
    notes: notes.map(({ id, text, box }) => [id, text, box.x, box.y, box.width, box.height].join()).sort(),
  };
}

/** Each gesture, with its choices made by `dice`. One that finds nothing to act on does nothing. */
function gesturesOn(
  design: Design,
  dice: number[],
  clips: string[],
  fresh?: Diagram,
): Record<string, (change: Change) => unknown> {
  const { catalog } = design.judge;
  const { nodes, edges, notes = [] } = design.diagram;
  const roll = (sides: number) => (dice.pop() ?? 0) % sides;
  const one = <T>(items: readonly T[]) => items[roll(items.length)];
  const [node, edge, note, type] = [one(nodes), one(edges), one(notes), one(catalog.types)];
  const some = new Set([node, one(nodes), one([...nodes, ...notes])].flatMap((item) => item?.id ?? []));
  const point = { x: roll(200) * 4 - 100, y: roll(200) * 4 - 100 };
  const homeFor = (name = "") => one([...nodes.filter((other) => catalog.fitsIn(name, other.type)), undefined]);
  const pasting = (change: Change, text?: string, under?: string) =>
    text && paste(change, readClip(catalog, text, change.draft.value).source, { under, point });
  const copied = () => copyOf(design.source, design.diagram, some)?.text;
  return {
    add: (c) => type && addNode(c, type, homeFor(type.name)?.id, point, "nearby"),
    move: (c) => moveNodes(c, some, point),
    reparent: (c) =>
      node &&
      moveNodes(c, new Set([node.id]), point, {
        id: landingIn(c.scene, catalog, [node.type], homeFor(node.type)).parent?.id,
      }),
    link(c) {
      const other = node && one([...nodes.filter((to) => fitTogether(catalog, node, to)), one(nodes)]);
      if (node && other && other !== node) connect(c, node.id, other.id);
    },
    extend(c) {
      const extension = node && one(extensionsOf(catalog, node));
      if (node && extension) addLinked(c, node.id, extension, point);
    },
    unlink: (c) => edge && deleteSelection(c, new Set([edgeId(edge)])),
    reconnect(c) {
      const end = roll(2) ? "from" : "to";
      const alike = nodes.filter(({ id, type }) => id !== edge?.[end] && type === c.scene.get(edge?.[end])?.type);
      const to = one(alike) ?? node;
      if (edge && to) reconnect(c, edge, end, to.id);
    },
    rename: (c) => node && rename(c, node.id, one([...awkward, `n${roll(99)}`, "true", "12"]) ?? ""),
    edit: (c) => node && editProperty(c, node.id, ["description"], one([...awkward, undefined])),
    delete: (c) => deleteSelection(c, new Set([...some].slice(-1))),
    paste: (c) => pasting(c, one(clips), node?.id),
    duplicate(c) {
      const text = copied();
      if (text) clips.push(text);
      pasting(c, text);
    },
    note(c) {
      if (!note) addNote(c, point);
      else if (roll(2)) writeNote(c, note.id, one(awkward) ?? "");
      else resizeNote(c, note.id, { ...point, width: 120, height: 80 });
    },
    align: (c) =>
      roll(3)
        ? align(c, some, one(["left", "middle", "bottom", "center"] as const) ?? "left")
        : distribute(c, some, "x"),
    layout: (c) => fresh && applyLayout(c, fresh),
  };
}

for (const [dialect, files] of Object.entries(suites)) {
  test(`random gestures keep ${dialect} text readable, true to the canvas, commented and undoable`, async ({
    context,
  }) => {
    test.setTimeout(180_000 * rounds);
    await playOn(await Judge.at(context.request), files);
  });
}

async function playOn(judge: Judge, files: readonly string[]): Promise<void> {
  const texts = files.map((file) => readFileSync(file, "utf8").replace(/\r\n/g, "\n"));
  const clips = texts.filter((text) => text.length < 1500);
  const effective = new Set<string>();
  const kinds = Object.keys(gesturesOn(await judge.open(), [], []));
  const step = fc.tuple(fc.constantFrom(...kinds), fc.array(fc.nat(9999), { minLength: 16, maxLength: 16 }));
  const script = fc.array(step, { minLength: stepsPerFile, maxLength: stepsPerFile });
  const scripts = fc.sample(script, { seed, numRuns: files.length * rounds, unbiased: true });

  async function play(run: number, steps: [string, number[]][]): Promise<void> {
    const plain = texts[run % files.length] ?? "";
    const original = dressed(plain, (run + Math.floor(run / files.length)) % 5 === 4 && !/\s\*\w/.test(plain));
    const design = await judge.open(original);
    // Some files of the corpus bend the rules themselves.
    const { problems: found } = await judge.ask<Analysis>("analysis", original);
    const known = new Set(found?.map(({ code }) => code));
    const undoing: ChangeSet[] = [];
    let doc = Text.of(original.split("\n"));
    for (const [index, [kind, dice]] of steps.entries()) {
      const where = `${path.basename(files[run % files.length] ?? "")}, run ${run}, step ${index}: ${kind}`;
      const { source, diagram } = design;
      const fresh = kind === "layout" ? completed(await judge.ask<Diagram>("arrangement", source.text)) : undefined;
      let changes: ChangeSet;
      try {
        changes = ChangeSet.of(
          design.do((change) => gesturesOn(design, dice, clips, fresh)[kind]?.(change)).splices,
          doc.length,
        );
      } catch (error) {
        if (error instanceof Refusal) continue;
        throw new Error(where, { cause: error });
      }
      if (changes.empty) continue;
      effective.add(kind);
      undoing.push(changes.invert(doc));
      doc = changes.apply(doc);

      const analysis = await judge.ask<Analysis>("analysis", doc.toString());
      const drawn = completed(analysis.diagram);
      const placed = new Set(drawn.nodes.filter((node) => node.placed).map((node) => node.id));
      const deleted = diagram.nodes.filter(({ id }) => !design.diagram.nodes.some((node) => node.id === id));
      const spans = deleted
        .map((node) => source.locate(pathOf(source.value, node)))
        .toSorted((a, b) => a.from - b.from);
      const outside = applySplices(
        source.text,
        spans.map(({ from, to }) => ({ from, to: lineEnd(source.text, to - 1), insert: "" })),
      );
      // Comments inside what named a deleted node go with it.
      const gone = mentionsOf(source.value, deleted).map(({ entry }) => source.locate(entry));
      const kept = [doc.toString(), ...gone.map(({ from, to }) => source.text.slice(from, to))].flatMap(commentsIn);
      const lost = commentsIn(outside).filter((comment) => {
        const found = kept.indexOf(comment);
        return found < 0 || !kept.splice(found, 1);
      });
      const dangling = (analysis.problems ?? []).filter(({ code }) => misfit.test(code) && !known.has(code));
      expect
        .soft(
          { readable: analysis.readable, lost, dangling, json: doc.sliceString(0, 1) === "{", ...seen(drawn, placed) },
          where,
        )
        .toEqual({
          readable: true,
          lost: [],
          dangling: [],
          json: original.startsWith("{"),
          ...seen(design.diagram, placed),
        });
      design.diagram = drawn;
      judge.catalog.use(analysis.palette);
    }
    expect(undoing.reduceRight((text, undo) => undo.apply(text), doc).toString()).toBe(original);
  }

  for (const [run, steps] of scripts.entries()) await play(run, steps);
  expect([...effective].sort()).toEqual(kinds.toSorted());
}

import { expect, test } from "vitest";
import { conflictsIn, mergeFiles, resolved } from "../teamwork/merge/merge";
import { Draft } from "../text/draft";
import { Source } from "../text/source";
import { bytesMark, PackageFiles, storedMark } from "./package";
import { meantBy, objectionTo, renameUses, writtenAs } from "./paths";
import { bytesOf, entryFor, textOf } from "./reading";

const base = { id: "", name: "", version: 0, public: false };

test("a file is named from the blueprint's folder", () => {
  const entries = { "/": "Definitions/app.yaml", "Scripts/a.sh": "", "Definitions/types.yaml": "" };
  expect(writtenAs(entries, "Scripts/a.sh")).toBe("../Scripts/a.sh");
  expect(writtenAs(entries, "Definitions/types.yaml")).toBe("types.yaml");
  expect(["../Scripts/a.sh", "Scripts/a.sh", "./b.sh"].map((name) => meantBy(entries, name))).toEqual([
    "Scripts/a.sh",
    "Scripts/a.sh",
    "Definitions/b.sh",
  ]);
});

test.each(["", "/a", "a//b", "../a", "c:a", "a\\b", "blueprint.yaml", "scripts", "scripts/a.sh/b"])(
  "%j cannot be a new file's path",
  (path) => expect(objectionTo({ "scripts/a.sh": "" }, path)).toBeDefined(),
);

test("renaming a file rewrites where it is named, and nothing that only looks so", () => {
  const text =
    "web:\n  properties: {a: a.sh}\n  interfaces:\n    Standard:\n      create: ./a.sh # first\n      inputs: {a: a.sh}\n";
  const draft = new Draft(new Source(text));
  renameUses(draft, { "a.sh": "" }, "a.sh", "脚本/b.sh");
  expect(draft.finish().source.text).toBe(text.replace("./a.sh", "脚本/b.sh"));
});

test("what the server has is only named, and a long upload is not sent to be judged", () => {
  const files = new PackageFiles({ "a.sh": `${storedMark}1`, "big.bin": bytesMark + "A".repeat(300_000) });
  const opened = files.entries;
  files.learn({ "a.sh": "one" }, opened);
  files.write("a.sh", "two");
  expect([files.stands(opened), files.toJudge()]).toEqual([false, { "a.sh": "two", "big.bin": "" }]);
  files.write("a.sh", "one");
  expect([files.stands(opened), files.brief()]).toEqual([true, opened]);
});

test("an upload keeps its bytes, and opens as text if it is one", async () => {
  const bytes = Uint8Array.from({ length: 20_000 }, (_, index) => index * 7);
  expect(await bytesOf(base, entryFor(bytes))).toEqual(bytes);
  expect(await textOf(base, entryFor(bytes))).toBeUndefined();
  expect(await textOf(base, entryFor(Uint8Array.of(255, 254, 0x2d, 0x4e, 13, 0, 10, 0)))).toBe("中\r\n");
});

test("a merge keeps both sides' files, and asks about one that both changed", () => {
  const [a, b, c] = ["a", "b", "c"].map((sum) => storedMark + sum) as [string, string, string];
  const merged = mergeFiles({ x: a, y: a, z: a }, { x: a, y: b, z: a, mine: "" }, { x: b, y: c, theirs: c });
  expect(conflictsIn(merged)).toEqual([{ path: [], mine: [b], theirs: [c] }]);
  expect(resolved(merged, ({ mine }) => mine)).toEqual({ x: b, y: b, mine: "", theirs: c });
});

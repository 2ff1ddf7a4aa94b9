import { expect, test } from "vitest";
import { Draft } from "../text/draft";
import { Source } from "../text/source";
import type { Path } from "../text/value";
import { prune } from "./references";

function pruned(text: string, path: Path, keep: Path): string {
  const draft = new Draft(new Source(text));
  prune(draft, path, keep);
  return draft.finish().source.text;
}

const aos = "tosca_definitions_version: huaweicloud_tosca_version_1_0\n";
const next = "# of the next\nmetadata: {}\n";

test.each([
  ["policies:\n  a:\n    # inside\n    type: T\n", ""],
  ["policies:\n  # above\n  a: {type: T}\n", "policies: {}\n  # above\n"],
  ["policies:\n  a: {type: T}\n  # b: {type: T}\n", "policies: {}\n  # b: {type: T}\n"],
])("an emptied section goes, unless comments would go with it: %j", (before, after) => {
  expect(pruned(aos + before + next, ["policies", "a"], [])).toBe(aos + after + next);
});

test("an emptied list of policies keeps its comments, and no empty item", () => {
  const head = "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  inputs: {}\n";
  const path = ["topology_template", "policies", 0, "a"];
  const item = "  - a:\n      # inside\n      type: T\n";
  expect(pruned(`${head}  policies:\n  # above\n${item}`, path, ["topology_template"])).toBe(
    `${head}  policies: []\n  # above\n`,
  );
  expect(pruned(`${head}  policies:\n${item}`, path, ["topology_template"])).toBe(head);
});

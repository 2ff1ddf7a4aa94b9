import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { EditorState } from "@codemirror/state";
import { parse } from "yaml";
import type { Analysis, Opening } from "../src/designer/api";
import { nodeNames } from "../src/designer/blueprint/references";
import { fileText, keepLineEnds } from "../src/designer/editor/lineEnds";
import { Source } from "../src/designer/text/source";
import { DesignerPage } from "./designer-page";
import { expect, test } from "./harness";
import { root } from "./programs";

const corpus = path.join(root, "..", "shared", "corpus", "tosca", "valid");

test("a 1.3 blueprint is drawn from its own types, the normative ones and the catalog", async ({ page }) => {
  const designer = new DesignerPage(page);
  await designer.open();
  await page.getByRole("link", { name: "TOSCA 1.3" }).click();
  await expect(designer.paletteItem("tosca.nodes.Compute")).toBeVisible();
  await expect(designer.paletteItem("VPC.VPC")).toHaveCount(0);
  const shop = `node_types:
  Shop:
    derived_from: tosca.nodes.SoftwareComponent
    requirements:
      - database: tosca.capabilities.Endpoint.Database
`;
  await designer.replaceText((await designer.text()).replace("topology", `${shop}topology`));

  const answered = page.waitForResponse("**/designer/api/analysis");
  const machine = await designer.drop("tosca.nodes.Compute", undefined, { x: 0.4, y: 0.3 });
  const { palette }: Analysis = await (await answered).json();
  expect(palette?.parts.map((part) => Object.keys(part))).toEqual([["key"], ["key"]]);
  const app = await designer.drop("Shop", machine);
  const database = await designer.drop("tosca.nodes.Database", undefined, { x: 0.5, y: 0.8 });
  await designer.link(app, database);
  const requirements = async () => parse(await designer.text()).topology_template.node_templates[app].requirements;
  expect(await requirements()).toEqual([{ host: machine }, { database }]);
  await expect(designer.node(app).getByLabel("Not deployable")).toBeVisible();

  await designer.move(app, undefined, { x: 0.15, y: 0.8 });
  expect(await requirements()).toEqual([{ database }]);
  await expect(designer.line(app, machine)).toHaveAttribute("data-matched", "true");

  await page.getByRole("button", { name: "Import types…" }).click();
  await page.getByRole("option", { name: "stackwright.catalog" }).click();
  await expect(designer.paletteItem("VPC.VPC")).toBeInViewport();
  await designer.paletteItem("OBS.Bucket").click();
  await designer.settled();
  await expect(designer.node("bucket-1")).toBeVisible();
  await expect(designer.canvas.locator('[data-trouble="error"]')).toHaveCount(0);

  const drawn = await designer.text();
  const workflow = `  workflows:\n    backup:\n      steps:\n        one: {target: ${app}, activities: [{set_state: started}]}\n`;
  await designer.replaceText(drawn.replace("  node_templates:", `${workflow}$&`));
  await designer.canvas.press("Escape");
  const kept = page.getByRole("region", { name: "Kept, but not deployable" });
  await expect(kept.getByRole("button")).toHaveText(["workflows.backup"]);
  await page.locator(".problem-summary").click();
  await designer.problems.getByRole("button", { name: "Remove backup" }).click();
  expect(await designer.text()).toBe(drawn);
});

test("every standard blueprint of the corpus is opened and saved with no byte changed", async ({ page }) => {
  test.skip(!existsSync(corpus), "../shared/corpus/tosca is absent");
  test.slow(Boolean(process.env.LONG_TESTS));
  const { request } = page;
  const { csrfToken } = await (await request.get("/designer/api/status")).json();
  const names = readdirSync(corpus).filter((name) => name.endsWith(".yaml"));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const buffer = readFileSync(path.join(corpus, name));
    const file = { name, mimeType: "application/octet-stream", buffer };
    const uploaded = await request.post("/templates/upload", { multipart: { _csrf: csrfToken, file } });
    const id = new URL(uploaded.url()).pathname.split("/")[2] ?? "";

    // What a page does with the text, without the time that 35 pages take.
    const html = await (await request.get(`/designer/${id}`)).text();
    const { text, analysis }: Opening = JSON.parse(/id="designer-opening"[^>]*>(.*?)<\/script>/s.exec(html)?.[1] ?? "");
    const state = EditorState.create({ doc: text, extensions: keepLineEnds(text) });
    const drawn = (analysis.diagram.nodes ?? []).filter((node) => !node.policy).map((node) => node.name);
    expect(drawn.sort(), name).toEqual(nodeNames(new Source(state.doc.toString()).value).sort());
    expect(analysis.palette, name).toBeDefined();
    const data = { text: fileText(state), templateId: id, baseVersion: 1 };
    const saved = await request.post("/designer/api/versions", { data, headers: { "X-CSRF-Token": csrfToken } });
    expect(await saved.json(), name).toMatchObject({ unchanged: true });

    if (process.env.LONG_TESTS) {
      const designer = new DesignerPage(page);
      await designer.open(id);
      for (const node of drawn) await expect(designer.node(node), name).toBeVisible();
      await designer.canvas.press("n");
      await page.keyboard.press("Escape");
      await expect.poll(() => designer.text(), name).toContain("stackwright.note");
      await designer.save();
      await page.getByRole("button", { name: "Undo" }).first().click();
      await designer.save();
    }
    expect(await (await request.get(`/templates/${id}/download`)).body(), name).toEqual(buffer);
  }
});

import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import type { Page, Route } from "@playwright/test";
import { DesignerPage } from "./designer-page";
import { expect, expectAccessible, test } from "./harness";
import { root } from "./programs";

const corpus = path.join(root, "..", "shared", "corpus", "aos");

async function uploadAndOpen(page: Page, name: string, buffer: Buffer): Promise<DesignerPage> {
  const form = await (await page.request.get("/templates/upload")).text();
  const _csrf = form.match(/name="_csrf" value="([^"]+)"/)?.[1] ?? "";
  const file = { name, mimeType: "application/octet-stream", buffer };
  const reply = await page.request.post("/templates/upload", { multipart: { _csrf, file } });
  await expect(reply).toBeOK();
  const id = new URL(reply.url()).pathname.split("/")[2] ?? "";
  const designer = new DesignerPage(page);
  await designer.open(id);
  await expect(designer.canvas.locator("[data-node-name]").first()).toBeVisible();
  return designer;
}

async function saveAndDownload(designer: DesignerPage): Promise<Buffer> {
  return (await designer.page.request.get(`/templates/${await designer.save()}/download`)).body();
}

test("every blueprint of the corpus is saved with no byte changed, also after a gesture is undone", async ({
  page,
}) => {
  test.skip(!existsSync(corpus), "../shared/corpus/aos is absent");
  const names = readdirSync(corpus).filter((name) => /\.(ya?ml|json)$/.test(name));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const bytes = readFileSync(path.join(corpus, name));
    const designer = await uploadAndOpen(page, name, bytes);
    expect(await saveAndDownload(designer), name).toEqual(bytes);

    await designer.paletteItem("OBS.Bucket").click();
    const edited = (await saveAndDownload(designer)).toString();
    for (const comment of bytes.toString().match(/ #.*/g) ?? []) expect(edited, name).toContain(comment);
    await page.keyboard.press("ControlOrMeta+z");
    expect(await saveAndDownload(designer), name).toEqual(bytes);
  }
});

const text = `# 网络 😀
tosca_definitions_version: huaweicloud_tosca_version_1_0

node_templates:
  net:
    type: HuaweiCloud.VPC.VPC
    properties:
      cidr: 10.0.0.0/16   # 网段
`;
const json = JSON.stringify(
  {
    tosca_definitions_version: "huaweicloud_tosca_version_1_0",
    node_templates: { net: { type: "HuaweiCloud.VPC.VPC", properties: { cidr: "10.0.0.0/16" } } },
  },
  null,
  "\t",
);
const crlf = text.replaceAll("\n", "\r\n");
const utf8 = (content: string) => Buffer.from(content);
const utf16 = (content: string) => Buffer.from(`\ufeff${content}`, "utf16le");
const files: [name: string, content: string, encode: (content: string) => Buffer][] = [
  ["crlf.yaml", crlf, utf8],
  ["mixed.yaml", text.replaceAll(":\n", ":\r\n").trimEnd(), utf8],
  ["bom.YML", `\ufeff${text}`, utf8],
  ["little.yaml", crlf, utf16],
  ["big.yaml", text, (content) => utf16(content).swap16()],
  ["tabs.json", json, utf8],
];

test("a file keeps its encoding and line ends, unchanged and edited", async ({ page }) => {
  for (const [name, content, encode] of files) {
    const designer = await uploadAndOpen(page, name, encode(content));
    expect(await saveAndDownload(designer), name).toEqual(encode(content));
    await designer.select("net");
    await designer.field("cidr").fill("10.9.0.0/16");
    expect(await saveAndDownload(designer), name).toEqual(encode(content.replace("10.0.0.0", "10.9.0.0")));
  }
});

test("a public template is saved as a copy", async ({ page }) => {
  await page.goto("/templates");
  const address = await page.locator('a[href^="/templates/"]:not([href$="/upload"])').first().getAttribute("href");
  const id = address?.split("/").at(-1);
  const designer = new DesignerPage(page);
  await designer.open(id);
  await page.locator(".palette-item").first().click();
  expect(await designer.save("mine")).not.toBe(id);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("mine");
});

const shared = `# 共用的网络
tosca_definitions_version: huaweicloud_tosca_version_1_0

node_templates:
  net:
    type: HuaweiCloud.VPC.VPC
    properties: &network   # 网段
      cidr: 10.0.0.0/16

  twin:
    type: HuaweiCloud.VPC.VPC
    properties: *network

  alone:
    type: HuaweiCloud.VPC.VPC
    properties:
      cidr: '10.2.0.0/16'   # 独立
`;

test("comments and anchors survive, an edit to what is shared asks first, and JSON is one step away", async ({
  page,
}) => {
  const designer = await uploadAndOpen(page, "shared.yaml", utf8(shared));
  const dialog = page.getByRole("dialog");
  const expectText = (wanted: string) => expect.poll(() => designer.text()).toBe(wanted);
  const edit = async (node: string, answer?: string) => {
    await designer.select(node);
    await designer.field("cidr").fill("10.9.0.0/16");
    await page.keyboard.press("Enter");
    if (answer) await dialog.getByRole("button", { name: answer }).click();
  };
  const undo = async () => {
    await page.getByRole("button", { name: "Undo" }).first().click();
    await expectText(shared);
  };
  expect(await saveAndDownload(designer)).toEqual(utf8(shared));
  await edit("alone");
  await expectText(shared.replace("10.2.", "10.9."));
  await undo();

  await edit("twin");
  await expect(dialog).toContainText("&network");
  await expectAccessible(page, "dialog[open]");
  await page.keyboard.press("Escape");
  await expect(designer.field("cidr")).toHaveValue("10.0.0.0/16");
  await expectText(shared);
  for (const node of ["net", "twin"]) {
    await edit(node, "Change every use");
    await expectText(shared.replace("10.0.", "10.9."));
    await undo();
  }
  await edit("twin", "Only this place");
  await expectText(shared.replace(" *network", "\n      cidr: 10.9.0.0/16"));
  await undo();

  const convert = async (title: string) => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.keyboard.insertText(title);
    await page.keyboard.press("Enter");
  };
  await convert("Convert to JSON");
  await expect(dialog).toContainText("3 comments and 1 anchor");
  await dialog.getByRole("button", { name: "Convert to JSON" }).click();
  await expect.poll(() => designer.text()).toMatch(/^{/);
  const download = await page.request.get(`/templates/${await designer.save()}/download`);
  expect((await download.json()).node_templates.twin.properties).toEqual({ cidr: "10.0.0.0/16" });
  expect.soft(download.headers()["content-disposition"]).toContain(".json");
  await undo();
});

test("what was typed by hand survives a drag and the form", async ({ page }) => {
  const inputs = "inputs:\n  team: {type: string, default: web}\n";
  const call = "      name: {concat: [{get_input: team}, '-', {select: [0, [net, other]]}]}\n";
  const unknown = "      x-owner: 运维   # not in the type\n";
  const designer = new DesignerPage(page);
  await designer.open();
  await designer.replaceText(text.replace("node_templates:", `${inputs}node_templates:`) + call + unknown);
  await designer.move("net", undefined, { x: 0.3, y: 0.3 });
  await designer.select("net");
  await designer.field("cidr").fill("10.9.0.0/16");
  await page.keyboard.press("Enter");
  await expect.poll(() => designer.text()).toContain(`cidr: 10.9.0.0/16   # 网段\n${call}${unknown}`);
  expect(await designer.text()).toContain(inputs);
  expect(await designer.text()).toContain("position:");
});

test("the first load is at most 400 KB of gzipped script", async ({ page }) => {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.body());
  });
  await uploadAndOpen(page, "net.yaml", utf8(text));
  await page.waitForLoadState("load");
  const sizes = (await Promise.all(scripts)).map((script) => gzipSync(script).length);
  expect(sizes.length).toBeGreaterThan(1);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(400_000);
});

test("a part that cannot be fetched says so and comes at the next try, with the keys typed meanwhile", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/Failed to load resource.*\/static\/chunks\//);
  const designer = await uploadAndOpen(page, "net.yaml", utf8(text));
  const before = await designer.text();
  let serve = (route: Route) => route.abort();
  await page.route("**/static/chunks/**", (route) => serve(route));
  const dialog = page.getByRole("dialog");
  const notice = page.locator(".board-bottom .notice");

  await designer.canvas.locator('[data-node-name="net"]').click({ position: { x: 40, y: 16 } });
  await expect(page.locator(".inspector").getByRole("alert")).toContainText("could not be fetched");
  await page.keyboard.press("ControlOrMeta+d");
  await expect(notice).toContainText("could not be fetched");
  serve = (route) => route.fulfill({ status: 404 });
  await page.getByRole("button", { name: /^Inputs/ }).click();
  await expect(notice).toContainText("reload the page");
  await expect(dialog).toBeHidden();
  expect(await designer.text()).toBe(before);

  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  serve = (route) => released.then(() => route.continue());
  await page.locator(".board").focus();
  await page.keyboard.press("F2");
  await page.keyboard.type("mainx");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  release();
  await expect(designer.canvas.locator('[data-node-name="main"]')).toBeVisible();
  await page.getByRole("button", { name: /^Inputs/ }).click();
  await expect(dialog).toBeVisible();
});

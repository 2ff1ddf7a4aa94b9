import type { Page } from "@playwright/test";
import { parse } from "yaml";
import { DesignerPage } from "./designer-page";
import { expect, expectAccessible, test } from "./harness";

const shop = `tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  # Which tier
  tier: {type: string, default: test}
node_templates:
  net:
    type: HuaweiCloud.VPC.VPC
    properties:
      name: {get_input: tier}
      cidr: 10.0.0.0/16
  a:
    type: HuaweiCloud.VPC.Subnet
    properties: {name: a, cidr: 10.0.1.0/24, gateway: 10.0.1.1, vpcId: {get_reference: net}}
  b:
    type: HuaweiCloud.VPC.Subnet
    properties: {name: b, cidr: 10.0.2.0/24, gateway: 10.0.2.1, vpcId: {get_reference: net}}
  web:
    type: HuaweiCloud.CCE.Deployment
    properties:
      k8sManifest:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          replicas: 1 # for now
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec:
              containers:
                - name: web
                  image: nginx:1.28 # pinned
                  ports: [{containerPort: 80}, {containerPort: 443}]
`;

async function start(page: Page, text: string) {
  const designer = new DesignerPage(page);
  await designer.open();
  await designer.replaceText(text);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const type = async (words: string) => {
    await page.keyboard.insertText(words);
    await page.keyboard.press("Enter");
  };
  return { designer, button, type, blueprint: async () => parse(await designer.text()) };
}

test("forms edit functions, workloads and inputs, and only the node that they are about", async ({ page }) => {
  const { designer, button, type, blueprint } = await start(page, shop);

  await test.step("typing for one node never reaches its neighbour", async () => {
    await designer.select("a");
    await designer.field("name").fill("front");
    await designer.select("b");
    await expect(designer.field("name")).toHaveValue("b");
    expect(await designer.text()).toBe(shop.replace("name: a,", "name: front,"));
    await button("Undo").click();
    expect(await designer.text()).toBe(shop);
  });

  await test.step("a workload", async () => {
    const container = "k8sManifest.spec.template.spec.containers.0";
    await designer.select("web");
    await designer.field("k8sManifest.spec.replicas").fill("3");
    await designer.field(`${container}.image`).fill("nginx:1.29");
    await button(`Move ${container}.ports.1 up`).click();
    expect(await designer.text()).toBe(
      shop
        .replace("1 # for", "3 # for")
        .replace("1.28", "1.29")
        .replace("80}, {containerPort: 443", "443}, {containerPort: 80"),
    );
    await button(`Add to ${container}.env`).click();
    await expect(designer.field(`${container}.env.0.name`)).toBeFocused();
    await type("TIER");
    await button(`Choose where ${container}.env.0.value comes from`).click();
    await button(/^concat/).click();
    await designer.field(`${container}.env.0.value.concat.0`).fill("shop-");
    await button(`Choose where ${container}.env.0.value.concat.1 comes from`).click();
    await designer.form.getByRole("button", { name: "tier", exact: true }).click();
    expect((await blueprint()).node_templates.web.properties.k8sManifest.spec.template.spec.containers[0].env).toEqual([
      { name: "TIER", value: { concat: ["shop-", { get_input: "tier" }] } },
    ]);
    await expectAccessible(page, ".inspector");
  });

  await test.step("inputs and conditions", async () => {
    await button("Inputs and outputs").click();
    const preview = page.getByRole("region", { name: "Deploy form preview" });
    await expect(preview.getByLabel("tier")).toHaveValue("test");
    await button("Add an input").click();
    await expect(page.locator("#declaration-name")).toBeFocused();
    await type("copies");
    await page.getByLabel("Type", { exact: true }).selectOption("integer");
    await page.getByLabel("Default", { exact: true }).fill("2");
    await page.getByLabel("Description (English)").fill("How <b>many</b>");
    await page.getByLabel("Description (Chinese)").fill("数量");
    await page.getByLabel("Add a constraint").selectOption("in_range");
    await button("Move copies up").click();
    await expect(preview.locator(".field").first()).toContainText(/How <b>many<\/b>.*From 1 to 10/);
    await expectAccessible(page, ".declarations");
    await button(/^tier string/).click();
    await page.locator("#declaration-name").fill("stage");
    await button(/^Conditions/).click();
    await button("Add a condition").click();
    await button("Done").click();
    expect(await designer.text()).toContain("  # Which tier\n  stage:");
    expect(await designer.text()).not.toContain("get_input: tier");
    await page.getByLabel("Created only if").selectOption("condition");
    expect(await blueprint()).toMatchObject({
      inputs: { copies: { type: "integer", default: 2, description: "数量##How <b>many</b>" } },
      conditions: { condition: { cond_eq: [{ get_input: "copies" }, ""] } },
      node_templates: { web: { condition: "condition" } },
    });
  });
});

test("problems are fixed in one step, and the text completes and explains itself", async ({ page }) => {
  const sound = shop.slice(0, shop.indexOf("  web:"));
  const faulty = sound
    .replace("cidr: 10.0.0.0/16", "cdir: 10.0.0.0/16")
    .replace("name: a,", "name: {get_input: label}, colour: red,")
    .replace("10.0.2.0/24, gateway: 10.0.2.1", "10.0.1.0/24, gateway: 10.0.1.1");
  // The code for tooltips is fetched at first use, and here it comes once the pointer is at rest.
  let deliver = () => {};
  const rested = new Promise<void>((resolve) => {
    deliver = resolve;
  });
  await page.route("**/designer-extension-*.js", (route) => rested.then(() => route.continue()));
  const { designer, button, blueprint } = await start(page, faulty);

  await designer.editor.getByText("cdir").hover();
  deliver();
  await expect(page.locator(".cm-tooltip .fix").first()).toBeVisible();
  await page.locator(".cm-tooltip").getByRole("button", { name: "Change to cidr" }).click();
  expect(await designer.text()).toBe(faulty.replace("cdir", "cidr"));
  await button("Undo").click();
  expect(await designer.text()).toBe(faulty);
  await button("Redo").click();
  await designer.settled();

  await page.locator(".problem-summary").click();
  await designer.problems.getByRole("button", { name: "Declare label" }).click();
  await designer.select("a");
  await designer.settled();
  await designer.form.getByRole("button", { name: "Remove colour" }).click();
  await designer.settled();
  await page.keyboard.press("ControlOrMeta+.");
  await page.getByRole("option", { name: /Use the next free range/ }).click();
  await expect(designer.problems).toHaveText("No problems");
  expect((await blueprint()).node_templates.b.properties).toMatchObject({ cidr: "10.0.2.0/24", gateway: "10.0.2.1" });

  await designer.editor.focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("outputs:\n  id:\n    ");
  for (const [typed, label] of [
    ["va", "value"],
    ["get_at", "get_attribute"],
    ["ne", "net"],
    [", refN", "refName"],
  ] as const) {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: new RegExp(`^${label}`) }).waitFor();
    await page.getByRole("option", { name: new RegExp(`^${label}`) }).click();
  }
  expect(await designer.text()).toContain("    value: {get_attribute: [net, refName]}");
  await designer.settled();
  await designer.editor.getByText("get_attribute").hover();
  await expect(page.locator(".cm-help")).toContainText("An attribute of a deployed element.");
});

test("a policy's form chooses its targets", async ({ page }) => {
  const text = `${shop.slice(0, shop.indexOf("inputs"))}node_templates:
  ip: {type: HuaweiCloud.VPC.EIP}
policies:
  guard: {type: HuaweiCloud.AntiDDos.Service}
`;
  const { designer, button, blueprint } = await start(page, text);
  await designer.select("guard");
  await page.getByLabel("Add an element…").selectOption("ip");
  await expect(designer.line("guard", "ip")).toBeAttached();
  expect((await blueprint()).policies.guard.targets).toEqual(["ip"]);
  await button("Remove ip").click();
  await expect(designer.line("guard", "ip")).toHaveCount(0);
  await designer.select("ip");
  await page.keyboard.press("ControlOrMeta+a");
  await expect(designer.form.getByRole("button", { name: /Align/ }).first()).toBeVisible();
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark" });

  test("JSON is completed, fixed and given mappings, and stays JSON", async ({ page }) => {
    const json = JSON.stringify({
      tosca_definitions_version: "huaweicloud_tosca_version_1_0",
      inputs: { tier: { default: "test" } },
      node_templates: {
        net: { type: "HuaweiCloud.VPC.VPC", properties: { name: { get_input: "tier" } } },
        sub: { type: "HuaweiCloud.VPC.Subnet", properties: { cidr: "192.168.1.0/24" } },
      },
    });
    const { designer, button, type } = await start(page, json);
    for (const _ of "}}}}") await page.keyboard.press("ArrowLeft");
    await page.keyboard.type(', "dhc');
    await page.getByRole("option", { name: /^dhcpEnable/ }).click();
    await page.getByRole("option", { name: "false" }).click();
    await button("引用 net").click();

    await button("输入与输出").click();
    await button("删除 tier").click();
    await expect(page.locator(".deleting")).toContainText("net.name");
    await page.locator(".deleting").getByRole("button", { name: "删除" }).click();
    await button(/^映射/).click();
    await button("添加映射").click();
    await page.getByLabel("mappings.mapping.key 的键").fill("");
    await type("north");
    await page.locator('[id="field-mappings.mapping.north.name"]').fill("a");
    await button(/^输出/).click();
    await button("添加输出").click();
    await page.locator('[data-field="outputs.output.value"] button').first().click();
    await button(/^get_in_map/).click();
    const written = JSON.parse(await designer.text());
    expect(written.inputs).toBeUndefined();
    expect(written).toMatchObject({
      mappings: { mapping: { north: { name: "a" } } },
      node_templates: {
        net: { properties: { name: "test" } },
        sub: { properties: { dhcpEnable: false, vpcId: { get_reference: "net" } } },
      },
      outputs: { output: { value: { get_in_map: ["mapping", "north", "name"] } } },
    });
  });
});

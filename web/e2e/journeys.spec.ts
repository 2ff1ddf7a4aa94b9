// Two people's days, from end to end: a first hour, and a change to production from an inherited template.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { parse } from "yaml";
import { ConsolePage } from "./console-page";
import { DesignerPage } from "./designer-page";
import { admin, expect, illustrate, test } from "./harness";

const password = "Marker-s3cret";

/** Opens one of the designer's lists by its key, and takes the first match. */
async function choose(page: Page, key: string, words: string): Promise<void> {
  await page.locator(".board").focus();
  await page.keyboard.press(key);
  await page.locator(".picker input").fill(words);
  await page.keyboard.press("Enter");
  await expect(page.locator(".picker")).toHaveCount(0);
}

test.describe("with a new installation", () => {
  test.use({ signedIn: false });

  test("first hour: from nothing to a running stack, and back", async ({ page, context, server }) => {
    const [ui, designer] = [new ConsolePage(page), new DesignerPage(page)];
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);

    await test.step("set up, and find samples that need no account", async () => {
      await page.goto(server.setupUrl);
      await ui.field("User name").fill(admin.name);
      await ui.field("Password").fill(admin.password);
      await ui.field("Repeat the password").fill(admin.password);
      await page.keyboard.press("Enter");
      await expect(ui.link("A server in its own network")).toBeVisible();
      await expect(page.getByRole("main")).toContainText(/OpenTofu \d+\.\d+/);
      await ui.simulate(0.2);
    });

    await test.step("draw by mouse, then by keyboard", async () => {
      await designer.open();
      await page.locator("#palette-search").fill("vpc");
      await designer.drop("VPC.Subnet", await designer.drop("VPC.VPC"));
      expect(await designer.text()).toMatch(/vpcId:\s+{?get_reference: vpc-1/);
      await choose(page, "a", "cloud server");
      await designer.settled();
      await illustrate(page, "designer-small");
      await page.keyboard.press("Escape");
      await choose(page, "a", "elastic ip");
      await page.keyboard.press("c");
      await expect(page.getByRole("dialog").getByRole("option").first()).toContainText("server-1");
      await page.keyboard.press("Enter");
      await expect(designer.line("server-1", "eip-1")).toBeAttached();
      await designer.select("eip-1");
      await page.keyboard.press("c");
      await expect(page.getByRole("option", { name: /server-1/ })).toContainText("already linked");
      await page.keyboard.press("Escape");
    });

    await test.step("a problem leads to its field", async () => {
      await designer.replaceText((await designer.text()).replace(/ +flavor: .*\n/, ""));
      await designer.node("server-1").locator(".node-badge").click();
      await expect(designer.field("flavor")).toBeFocused();
      await expect(designer.field("flavor")).toHaveAccessibleDescription(/s6\.large\.2/);
      await page.keyboard.type("s6.medium.2\n");
      await expect(designer.problems).toContainText("No problems");
    });

    await test.step("make inputs and an output", async () => {
      await designer.form
        .getByRole("button", { name: /More properties/ })
        .last()
        .click();
      for (const field of ["flavor", "adminPwd"]) {
        await ui.button(`Choose where ${field} comes from`).click();
        await ui.button("Make it a new input").click();
      }
      await designer.select("eip-1");
      await ui.button("Make refIP an output").click();
      await designer.settled();
    });
    const drawn = await designer.text();
    const { inputs, outputs } = parse(drawn);
    const [size, secret] = Object.keys(inputs);
    expect([inputs[size].default, inputs[secret].type]).toEqual(["s6.medium.2", "password"]);

    await test.step("a slip is undone, and a reload loses nothing", async () => {
      await designer.select("subnet-1");
      await page.keyboard.press("Delete");
      await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
      await expect(designer.node("server-1")).toBeHidden();
      await page.keyboard.press("ControlOrMeta+z");
      await page.reload();
      await expect(designer.line("server-1", "eip-1")).toBeAttached();
      expect(await designer.text()).toBe(drawn);
    });

    await test.step("deploy, and copy the output", async () => {
      await designer.deploy("first");
      await expect(ui.field(size)).toHaveValue("s6.medium.2");
      await ui.field(secret).fill(password);
      await ui.plan();
      await expect(ui.node("server-1")).toHaveAttribute("data-state", "add");
      await ui.button("Apply").click();
      await expect(ui.node("server-1")).toHaveAttribute("data-state", "ready");
      await expect(ui.status).toHaveText("Deployed");
      await page.getByRole("tab", { name: "Outputs" }).click();
      await ui.button(`Copy ${Object.keys(outputs)[0]}`).click();
      await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^(\d+\.){3}\d+$/);
    });

    await test.step("delete, and read the history", async () => {
      await ui.button("Delete").click();
      await ui.button("Plan the deletion").click();
      await expect(page.getByText("5 to delete")).toBeVisible();
      await ui.confirm("Delete the stack");
      await expect(ui.status).toHaveText("Deleted");
      await page.getByRole("tab", { name: "History" }).click();
      await expect(page.getByRole("row", { name: "Succeeded" })).toHaveCount(2);
    });
  });
});

test("production is changed from an inherited template", async ({ page, context, addUser, expectedErrors }) => {
  expectedErrors.push(/status of (409|422)/);
  const [ui, designer] = [new ConsolePage(page), new DesignerPage(page)];
  const inherited = readFileSync(new URL("fixtures/shop.yaml", import.meta.url), "utf8");
  await ui.simulate(0);
  await ui.upload("shop.yaml", inherited);
  const template = page.url();
  await ui.link("Deploy").click();
  await ui.field("db-password").fill(password);
  await ui.plan();
  await ui.button("Apply").click();
  await expect(ui.status).toHaveText("Deployed");
  const stack = page.url();

  await test.step("a hook forbids replacements, and a second person must approve", async () => {
    await page.goto("/hooks");
    await ui.link("New hook").click();
    await ui.field("Name").fill("no replacements");
    await ui.button("Forbid replacements").click();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.insertText("\nsettings := opa.runtime()");
    await ui.button("Create hook").click();
    await expect(page.getByRole("alert")).toContainText(/policy\.rego.*17.*opa\.runtime is not available/);
    await page.getByRole("alert").getByRole("link").click();
    await page.keyboard.press("ControlOrMeta+/");
    await ui.button("Try on recent plans").click();
    await expect(page.locator("#trial").getByRole("row", { name: /shop/ })).toContainText("Passes");
    await ui.button("Create hook").click();
    await expect(ui.status).toHaveText("Off");
    await page.getByRole("radio", { name: /^Block/ }).check();
    await ui.button("Save").click();
    await expect(ui.status).toHaveText("Blocks");

    await page.goto("/environments");
    await ui.link("sandbox").click();
    await ui.link("Edit").click();
    await page.getByRole("checkbox", { name: /second person/ }).check();
    await ui.button("Save").click();
    await expect(ui.link("Edit")).toBeVisible();
  });

  await test.step("it opens laid out and untouched", async () => {
    await page.goto(template);
    await ui.link("Open in designer").click();
    await expect(designer.canvas.locator("[data-node-name]")).toHaveCount(60);
    await expect(page.locator(".save-state")).toHaveText("Saved");
    expect(await designer.text()).toBe(inherited);
  });

  await test.step("a colleague saves first", async () => {
    const colleague = new DesignerPage(await context.newPage());
    await colleague.page.goto(page.url());
    await colleague.replaceText(inherited.replace("size: 20}", "size: 20}   # agreed"));
    await colleague.save();
    await expect(designer.canvas).toContainText("admin saved V2");
    await colleague.page.close();
  });

  await test.step("find the database, trace it, rename it and enlarge it", async () => {
    await choose(page, "ControlOrMeta+f", "RDS.MySQL");
    await page.keyboard.press("d");
    await page.keyboard.press("1");
    await expect(designer.node("payments-members")).toHaveAttribute("data-dim", "false");
    await expect(designer.node("search")).toHaveAttribute("data-dim", "true");
    await page.keyboard.press("F2");
    await page.keyboard.type("orders-db\n");
    await designer.field("volume.size").fill("200");
    await page.keyboard.press("Enter");
    expect(await designer.text()).not.toMatch(/(node: |\[)mysql/);
    await designer.replaceText((await designer.text()).replace("10.20.99.0/24", "10.20.99.0/25"));
    await choose(page, "ControlOrMeta+f", "spare");
    await expect(designer.field("cidr")).toHaveValue("10.20.99.0/25");
  });

  await test.step("both sets of edits are kept, and only they show as changed", async () => {
    await ui.button("Save").click();
    const dialog = page.getByRole("dialog");
    await expect(dialog.locator('[data-kind="removed"]')).toHaveText([
      / mysql:/,
      /size: 100/,
      /node: mysql/,
      /node: mysql/,
      /node: mysql/,
      /10\.20\.99\.0\/24/,
      /\[mysql, refIP/,
    ]);
    await ui.field("Note").fill("More room for orders");
    await ui.button("Save version").click();
    await expect(page.locator(".designer-bar .badge")).toHaveText("V3");
    expect(await designer.text()).toMatch(/# agreed.*size: 200 {3}# GB, 80% full/s);
  });

  const planUpdate = async (status: string) => {
    await page.goto(stack);
    await ui.link("Update").click();
    await ui.button("Review the plan").click();
    await expect(ui.status).toHaveText(status);
    return page.url();
  };
  const older = await planUpdate("Blocked");

  await test.step("the plan has a rename, an update and a replacement", async () => {
    await expect(page.getByRole("row", { name: "mysql orders-db" })).toBeVisible();
    await expect(ui.node("orders-db")).toHaveAttribute("data-state", "change");
    await expect(ui.node("spare")).toHaveAttribute("data-state", "replace");
    await expect(page.getByRole("row", { name: "Forces replacement" })).toContainText("cidr");
  });

  await test.step("the hook blocks the replacement, and its finding leads to the node", async () => {
    await expect(page.getByRole("button", { name: /^(Apply|Approve)/ })).toHaveCount(0);
    await page.getByRole("region", { name: "Hooks" }).getByRole("button", { name: "spare" }).click();
    await expect(page.locator("#diagram .selected [data-node-name]")).toHaveAttribute("data-node-name", "spare");
    await expect(ui.node("spare")).toBeInViewport({ ratio: 0.9 });
    await expect.poll(async () => (await ui.node("spare").boundingBox())?.width).toBeGreaterThan(150);
    await expect(page.locator("#diagram")).toContainText("no-replacements: Resources must not be replaced.");
  });

  await test.step("the range is put back, and a reviewer reads the newer plan", async () => {
    await page.goto(template);
    await ui.link("Open in designer").click();
    await designer.replaceText((await designer.text()).replace("10.20.99.0/25", "10.20.99.0/24"));
    await designer.save();
    const newer = await planUpdate("Awaiting approval");
    await page.goto(older);
    await expect(ui.status).toHaveText("Stale");

    const reviewer = new ConsolePage(await addUser("reviewer", { sandbox: "deployer" }));
    await reviewer.page.goto(newer);
    await expect(reviewer.page.getByRole("row", { name: /volume.*size/ })).toHaveText(/100.*200/);
    await expect(reviewer.page.getByRole("region", { name: "Hooks" })).toContainText("Passed");
    expect(await reviewer.page.content()).not.toContain(password);
    await reviewer.button("Approve").click();
    await expect(reviewer.status).toHaveText("Ready to review");
    await page.goto(newer);
  });

  await test.step("it is applied, and the history says by whom", async () => {
    await ui.button("Apply").click();
    await expect(ui.status).toHaveText("Deployed");
    await page.getByRole("tab", { name: "History" }).click();
    const applied = page.getByRole("row", { name: "Succeeded" }).first();
    await expect(applied).toContainText(/V4.*admin|admin.*V4/s);
    await expect(applied).toContainText("Planned by admin, approved by reviewer");
    await page.goto(`${template.split("?")[0]}?tab=versions`);
    await expect(page.getByRole("row", { name: /V3.*More room for orders.*admin/ })).toBeVisible();
  });
});

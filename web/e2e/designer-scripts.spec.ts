import { ConsolePage } from "./console-page";
import { DesignerPage } from "./designer-page";
import { expect, test } from "./harness";

const blueprint = `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    web:
      type: tosca.nodes.Root
`;

test("a script that is added to a node outlasts a reload, and is saved with the blueprint", async ({ page }) => {
  const designer = new DesignerPage(page);
  await designer.open();
  await designer.replaceText(blueprint);
  await designer.select("web");
  await designer.form.getByRole("button", { name: "Add a script to create" }).click();
  const script = page.getByRole("textbox", { name: "Text of scripts/web-create.sh" });
  await expect(script).toBeFocused();
  await page.keyboard.insertText("echo 你好");
  await expect(page.locator(".save-state")).toHaveAttribute("data-keeping", "kept");

  await page.reload();
  await designer.open(await designer.save("site"));
  expect(await designer.text()).toBe(
    `${blueprint}      interfaces:\n        Standard:\n          operations:\n            create: scripts/web-create.sh\n`,
  );
  await designer.select("web");
  await designer.form.getByRole("button", { name: "Edit the script of create" }).click();
  await expect(script).toContainText("echo 你好");
});

test("scripts are deployed from the designer to the sandbox, and a change to one is previewed", async ({ page }) => {
  test.skip(!process.env.LONG_TESTS, "`make test-long` runs it");
  const [ui, designer] = [new ConsolePage(page), new DesignerPage(page)];
  const append = async (operation: string, line: string) => {
    await designer.form.getByRole("button", { name: `Edit the script of ${operation}` }).click();
    await page.getByRole("textbox", { name: `Text of ${operation}.sh` }).press("ControlOrMeta+End");
    await page.keyboard.insertText(line);
    await ui.button("Done").click();
  };
  await designer.open();
  await designer.replaceText(
    `${blueprint}      interfaces: {Standard: {operations: {create: create.sh, configure: configure.sh}}}\n`,
  );
  await designer.select("web");
  for (const name of ["create.sh", "configure.sh"]) {
    await designer.form
      .getByRole("button", { name: `Create ${name}`, exact: true })
      .first()
      .click();
    await ui.button("Done").click();
    await designer.settled();
  }
  await designer.form.getByLabel(/^New key in .*create.inputs$/).fill("port");
  await page.keyboard.press("Enter");
  await expect(designer.field("interfaces.Standard.operations.create.inputs.port")).toBeFocused();
  await page.keyboard.insertText("80");
  await designer.deploy("site");
  await ui.plan();
  await ui.button("Apply").click();
  await expect(ui.status).toHaveText("Deployed");

  await ui.link("Open in designer").click();
  await designer.select("web");
  await append("create", "echo new");
  await ui.button("Preview against a stack").click();
  await expect(page.locator(".preview-changes strong")).toHaveText(["web create", "web configure"]);
  await expect(page.locator(".preview-lines ins")).toHaveText(["echo new"]);
});

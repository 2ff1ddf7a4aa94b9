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

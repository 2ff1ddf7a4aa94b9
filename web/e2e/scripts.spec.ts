import { generateKeyPairSync } from "node:crypto";
import { ConsolePage } from "./console-page";
import { expect, test } from "./harness";

const template = `terraform {
  required_providers {
    script = { source = "stackwright.internal/builtin/script" }
  }
}
resource "script_operation" "web" {
  key       = "web"
  workspace = "web"
  run = {
    operation = "Standard.create"
    path      = "create.sh"
    files     = { "create.sh" = base64encode("echo \\"<b>$greeting</b>\\"\\necho '  two  spaces'\\nexit 3\\n") }
    inputs    = { greeting = "你好" }
  }
}
`;

test("an admin adds an SSH key, reviews a script and reads its output", async ({ page, expectedErrors }) => {
  const ui = new ConsolePage(page);
  await page.goto("/environments");
  await ui.link("local").click();
  const card = page.getByRole("region", { name: "SSH" });
  const { privateKey } = generateKeyPairSync("ed25519");
  const key = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
  expectedErrors.push(/status of 4\d\d/);
  await ui.field("Private key").fill(key);
  await ui.field("Known hosts").fill("web.example.test");
  await card.getByRole("button", { name: "Save" }).click();
  await expect(card).toContainText("Line 1 is not a known host");
  await expect(ui.field("Private key")).toBeEmpty();
  await ui.field("Private key").fill(key);
  await ui.field("Known hosts").fill("");
  await ui.field("Default user").fill("deploy");
  await card.getByRole("button", { name: "Save" }).click();
  await expect(card).toContainText("ssh-ed25519 AAAA");
  await expect(ui.field("Default user")).toHaveValue("deploy");

  await page.locator("#trust [data-open]").click();
  await page.getByRole("dialog").getByRole("checkbox").check();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Trust/ })
    .click();
  await expect(page.locator("#trust .badge")).toHaveText("Trusted");
  await ui.upload("site.tf", template);
  await ui.link("Deploy").click();
  await page.getByRole("radio", { name: /local/ }).check();
  await ui.plan();
  await expect(page.getByText("Runs Standard.create (create.sh) on localhost.")).toBeVisible();
  await expect(page.getByRole("group", { name: "run.files.create.sh" })).toContainText("exit 3");
  await ui.button("Apply").click();
  await expect(page.locator("#failure")).toContainText("exit status 3");
  await expect(page.locator(".events samp")).toHaveText(["two spaces", "<b>你好</b>"]);
});

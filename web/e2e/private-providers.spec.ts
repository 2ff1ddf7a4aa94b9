import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { ConsolePage } from "./console-page";
import { expect, expectAccessible, test } from "./harness";
import { root } from "./programs";

const urn = "urn:fss:cn-north-4:0123456789abcdef0123456789abcdef:function:default:dice:latest";

function mirrored(name: string): string {
  const folder = path.join(root, ".tools/mirror/registry.opentofu.org/hashicorp", name);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return path.join(folder, files.find((file) => file.includes("terraform-provider-")) ?? "");
}

test("an admin uploads a private provider, attaches a binary and deletes both", async ({ page, expectedErrors }) => {
  expectedErrors.push(/status of 422/);
  const program = mirrored("random");
  const checksum = createHash("sha256").update(readFileSync(program)).digest("hex");
  const ui = new ConsolePage(page);
  await page.goto("/providers");
  await ui.link("Private").click();
  await expect(page.getByText("No private providers")).toBeVisible();
  await ui.link("New private provider").click();
  await ui.field("Name").fill("dice");
  await ui.field("Version").fill("1.0");
  await ui.field("Binary").setInputFiles(program);
  await ui.button("Create").click();
  await expect(page.getByText("Give a semantic version")).toBeVisible();
  await expect(ui.field("Name")).toHaveValue("dice");
  await expectAccessible(page);
  await ui.field("Version").fill("v1.0.0");
  await ui.field("Expected SHA-256").fill(checksum);
  await ui.field("Binary").setInputFiles(program);
  await ui.button("Create").click();
  await expect(page.getByRole("row", { name: /^1\.0\.0/ })).toContainText(checksum);

  await ui.link("New version").click();
  await ui.field("Version").fill("1.1.0+rfs");
  await page.getByText("Moving from RFS").click();
  await ui.field("FunctionGraph URN").fill(urn);
  await ui.button("Create").click();
  const recorded = page.getByRole("row", { name: /^1\.1\.0/ });
  await expect(recorded).toContainText("No binary");
  await expectAccessible(page);
  await ui.link("Attach binary").click();
  await ui.field("Binary").setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("notes") });
  await ui.button("Attach binary").click();
  await expect(page.getByText("neither a compiled program nor a zip")).toBeVisible();
  await ui.field("Binary").setInputFiles(program);
  await ui.button("Attach binary").click();
  await expect(recorded).toContainText("In the palette");

  await recorded.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("row", { name: /^1\.0\.0/ })).toContainText("In the palette");
  await ui.button("Delete provider").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete provider" }).click();
  await expect(page.getByText("No private providers")).toBeVisible();
});

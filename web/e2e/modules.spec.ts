import { crc32 } from "node:zlib";
import { ConsolePage } from "./console-page";
import { DesignerPage } from "./designer-page";
import { expect, expectAccessible, test } from "./harness";

const network = `variable "name" {
  type        = string
  description = "What the network is called"
}
variable "cidr" {
  type    = string
  default = "10.0.0.0/16"
}
variable "tags" {
  type    = map(string)
  default = {}
}
resource "huaweicloud_vpc" "main" {
  name = var.name
  cidr = var.cidr
}
resource "huaweicloud_networking_secgroup" "main" {
  name = var.name
}
output "vpc_id" {
  description = "The network's ID"
  value       = huaweicloud_vpc.main.id
}
`;

/** A zip of one file, stored as it is. */
function zipOf(name: string, text: string): Buffer {
  const [path, content] = [Buffer.from(name), Buffer.from(text)];
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);
  const facts = words(20, 0, 0, crc32(content), content.length, content.length, path.length);
  // The fields after the version are not aligned to words.
  const header = Buffer.concat([facts.subarray(0, 10), facts.subarray(12)]);
  const entry = Buffer.concat([words(0x04034b50), header, path, content]);
  const listing = Buffer.concat([words(0x02014b50), Buffer.alloc(2), header, Buffer.alloc(14), path]);
  return Buffer.concat([entry, listing, words(0x06054b50, 0, 0x10001, listing.length, entry.length), Buffer.alloc(2)]);
}

test("a module is uploaded, dropped from the palette, planned on its node and deployed", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 422/);
  const [ui, designer] = [new ConsolePage(page), new DesignerPage(page)];
  const file = { name: "network.zip", mimeType: "application/zip", buffer: zipOf("main.tf", network) };
  await page.goto("/modules");
  await ui.link("Upload a module").click();
  await ui.field("Name").fill("team network");
  await ui.field("Version").fill("1.0");
  await page.locator("input[type=file]").setInputFiles(file);
  await ui.button("Upload").click();
  await expect(page.getByText("Write the version as SemVer")).toBeVisible();
  await ui.field("Version").fill("v1.0.0");
  await page.locator("input[type=file]").setInputFiles(file);
  await ui.button("Upload").click();
  await expect(page.getByText("/team-network?version=1.0.0")).toBeVisible();
  await expect(page.getByRole("row", { name: /^cidr/ })).toContainText("10.0.0.0/16");
  await expectAccessible(page);

  await designer.open();
  const node = await designer.drop("Module.team-network@1.0.0");
  await ui.button("More properties (2)").click();
  await designer.field("cidr").fill("10.7.0.0/16");
  await page.keyboard.press("Enter");
  await expect(page.getByText("No problems")).toBeVisible();
  await designer.deploy("from-module");
  await ui.plan();
  await expect(page.locator(`#diagram [data-node-name="${node}"]`)).toHaveAttribute("data-state", "add");
  await ui.button("Apply").click();
  await expect(ui.status).toHaveText("Deployed");

  await page.goto("/modules/team-network");
  await ui.button("Delete").first().click();
  await ui.button("Delete module").click();
  await expect(page.getByText("No private modules yet")).toBeVisible();
});

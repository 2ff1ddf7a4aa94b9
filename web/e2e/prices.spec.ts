import { readFile } from "node:fs/promises";
import { ConsolePage } from "./console-page";
import { expect, expectAccessible, test } from "./harness";

const blueprint = `tosca_definitions_version: huaweicloud_tosca_version_1_0
node_templates:
  network:
    type: HuaweiCloud.VPC.VPC
    properties: {cidr: 10.0.0.0/16}
  address:
    type: HuaweiCloud.VPC.EIP
    properties:
      publicIP: {type: 5_bgp}
      bandwidth: {shareType: PER, size: 5}
`;

test("a plan is priced from the sample, then from rows that an admin fills in", async ({ page, expectedErrors }) => {
  const ui = new ConsolePage(page);
  const cost = page.locator("#cost");
  await ui.upload("address.yaml", blueprint);
  await ui.link("Deploy").click();
  await ui.plan();
  const plan = page.url();
  await expect(cost).toContainText("Illustrative");
  await expect(ui.node("address")).toContainText("219.00 CNY/mo · illustrative");
  await ui.node("address").click();
  await expect(page.getByRole("region", { name: "Cost and findings of address" })).toContainText("5 × 0.06 / hour");
  await expectAccessible(page);

  expectedErrors.push(/422/);
  await page.goto("/prices/new");
  await ui.field("Resource type").fill("huaweicloud_vpc");
  await ui.field("Price (CNY)").fill("1,234");
  await ui.button("Save").click();
  await expect(page.getByText("could be 1.2340 or 1234")).toBeVisible();
  await ui.field("Price (CNY)").clear();
  await ui.field("Billing").selectOption("Free");
  await ui.button("Save").click();
  await expect(ui.link("huaweicloud_vpc")).toBeVisible();

  await page.goto(plan);
  await expect(ui.node("address")).toContainText("Not priced");
  await expect(cost).toContainText("The book has no pay-per-use row for huaweicloud_vpc_eip");
  const [download] = await Promise.all([page.waitForEvent("download"), ui.link("Download rows to fill in").click()]);
  const blank = (await readFile(await download.path(), "utf8")).replaceAll(",", ";");
  await ui.link("Import prices").click();
  await ui.chooseFile("prices.CSV", blank.replace(";hour;;", ";hour;ten;"));
  await ui.button("Import").click();
  await expect(page.getByRole("alert")).toContainText("line 2:8 “ten” is not a number");
  await ui.chooseFile("prices.CSV", Buffer.from(blank.replace(";hour;;", ";hour;0,1;"), "utf16le"));
  await ui.button("Import").click();
  await expect(page.getByText("Imported: 1 added")).toBeVisible();
  await expectAccessible(page);

  await page.goto(plan);
  await expect(cost.locator(".cost-totals dd").first()).toContainText("+365.00 CNY");
  await expect(page.locator("main")).not.toContainText(/illustrative/i);
});

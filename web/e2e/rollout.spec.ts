// A platform owner's journey: one baseline, guarded by a hook, across twelve simulated targets.
import { ConsolePage } from "./console-page";
import { expect, expectAccessible, illustrate, test } from "./harness";

function baseline(tags: string): string {
  return `tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  range:
    type: string
    default: 10.0.0.0/16
    description: The address range of the account's network
  owner:
    type: string
    description: The team that answers the alerts
node_templates:
  network:
    type: HuaweiCloud.VPC.VPC
    properties:
      cidr: {get_input: range}
  alerts:
    type: HuaweiCloud.SMN.Topic
    properties:
      name: alerts
      tags: {${tags}: {get_input: owner}}
`;
}

test("a baseline goes out to twelve targets, past a failure, and again as version 2", async ({ page }) => {
  const ui = new ConsolePage(page);
  const targets = (status: string) => page.locator(".target", { hasText: status });
  const target = (name: string) => page.locator(`[data-target="${name}"]`);
  const tick = (list: string, account: string) =>
    page.getByRole("group", { name: list, exact: true }).getByLabel(account).check();
  const groups = page.locator(".plan-group");
  const addresses = { template: "", hook: "", set: "", rollout: "", troubled: "" };

  await test.step("publish the baseline, and make environments to rehearse on", async () => {
    await ui.upload("baseline.yaml", baseline("team"));
    addresses.template = page.url();
    await ui.link("Deploy").click();
    await ui.field("owner").fill("platform");
    await ui.plan();

    await ui.link("Stack sets").click();
    await ui.link("Make simulated environments").click();
    await ui.field("Name prefix").fill("sim");
    await ui.field("Accounts").fill("4");
    await ui.field("Regions").fill("ap-southeast-1 cn-east-3 cn-north-4");
    await ui.field("Seconds per resource").fill("0");
    await ui.button("Create simulated environments").click();
    await ui.link("sim-02-cn-east-3").click();
    await ui.field("Resource type or part of a name").last().fill("huaweicloud_smn_topic");
    await ui.field("Error message (optional)").last().fill("The quota of topics is used up");
    await ui.button("Save").click();
    await expect(page.getByText("Saved.")).toBeVisible();
    addresses.troubled = page.url();
  });

  await test.step("write a hook from the example, try it, and have it warn", async () => {
    await ui.link("Hooks").click();
    await ui.link("New hook").first().click();
    await ui.field("Name").fill("owner-tag");
    await ui.button("Try on recent plans").click();
    await expect(page.locator("#trial")).toContainText("Would not pass");
    await ui.button("Create hook").click();
    await page.getByRole("radio", { name: /^Warn/ }).check();
    await ui.button("Save").click();
    await expect(page.getByText("Saved.")).toBeVisible();
    addresses.hook = page.url();
  });

  await test.step("create the set over four accounts and three regions", async () => {
    await ui.link("Stack sets").click();
    await ui.link("New stack set").click();
    await ui.link("baseline").click();
    await expect(page.getByText("The team that answers the alerts")).toBeVisible();
    await ui.field("owner").fill("platform");
    await ui.button("Create and choose targets").click();
    for (const account of ["sim-01", "sim-02", "sim-03", "sim-04"]) await tick("Accounts", account);
    await ui.button("All or none: Regions").click();
    await expect(targets("Ready")).toHaveCount(12);
    addresses.set = page.url().replace(/\/add$/, "");
    await ui.button("Preview the plans").click();
    await expect(ui.button("Start the rollout")).toBeVisible();
    addresses.rollout = page.url();
    await expect(groups.getByRole("heading")).toHaveText(["12 targets"]);
  });

  await test.step("override one input for two targets", async () => {
    await ui.link("Override values").click();
    await tick("cn-north-4", "sim-03");
    await tick("cn-north-4", "sim-04");
    await ui.field("Override range").check();
    await ui.field("Value of range").fill("10.9.0.0/16");
    await ui.button("Save the overrides").click();
    await expect(page.getByRole("heading", { name: "2 targets have overrides" })).toBeVisible();
    await target("sim-03-cn-north-4").locator("summary").click();
    await expect(target("sim-03-cn-north-4").locator("tbody tr")).toHaveText([
      /range.*10\.9\.0\.0\/16\s*Override/,
      /owner.*platform\s*The set/,
    ]);
    await page.goto(addresses.rollout);
  });

  await test.step("preview all twelve plans, the odd ones first", async () => {
    await expect(ui.button("Start the rollout")).toBeVisible();
    await expect(groups.getByRole("heading")).toHaveText(["2 targets", "10 targets"]);
    await expect(groups.first().locator(".target-links a")).toHaveText(["sim-03 / cn-north-4", "sim-04 / cn-north-4"]);
    await expect(groups.first().locator(".plan-differences tbody tr")).toHaveText([
      /Input range\s*10\.0\.0\.0\/16\s*10\.9\.0\.0\/16/,
      /network cidr\s*10\.0\.0\.0\/16\s*10\.9\.0\.0\/16/,
    ]);
    await expect(groups.last()).toContainText("The hook owner-tag warns");
    await expect(ui.link("sim-01 / cn-east-3")).toHaveAttribute("href", /^\/plans\//);
    await expectAccessible(page, "main");
    await illustrate(page, "rollout-preview");
  });

  await test.step("a canary, then three at a time, until the first failure", async () => {
    await ui.field("Canary").selectOption("sim-01 / cn-north-4");
    await ui.field("At a time").fill("3");
    await ui.field("Region 1").selectOption("cn-north-4");
    await expect(ui.field("Region 3")).toHaveValue("ap-southeast-1");
    await ui.button("Start the rollout").click();
    await expect(ui.status).toHaveText("Failed");
    await expect(target("sim-01-cn-north-4")).toContainText("Canary");
    await expect(targets("Failed")).toHaveAttribute("data-target", "sim-02-cn-east-3");
    await expect(page.locator(".target-notes")).toContainText("The quota of topics is used up");
    for (const beside of ["sim-01", "sim-03"]) await expect(target(`${beside}-cn-east-3`)).toContainText("Deployed");
    await expect(page.locator('[data-target$="ap-southeast-1"]')).toHaveText(Array(4).fill(/Not started/));
    await expectAccessible(page, "main");
    await illustrate(page, "rollout-grid");
  });

  await test.step("fix that target and resume", async () => {
    await page.goto(addresses.troubled);
    await page.locator("[data-remove-row]").first().click();
    await ui.button("Save").click();
    await expect(page.getByText("Saved.")).toBeVisible();
    await page.goto(addresses.rollout);
    await ui.button("Resume").click();
    await expect(ui.status).toHaveText("Complete");
    await expect(targets("Deployed")).toHaveCount(12);
    await target("sim-03-cn-north-4").click();
    await page.getByRole("tab", { name: "History" }).click();
    await expect(page.locator("#panel tbody tr")).toHaveCount(1);
  });

  await test.step("have the hook block, and roll out version 2 to the same targets", async () => {
    await page.goto(addresses.hook);
    await page.getByRole("radio", { name: /^Block/ }).check();
    await ui.button("Save").click();
    await expect(page.getByText("Saved.")).toBeVisible();
    await page.goto(`${addresses.template}/upload`);
    await ui.chooseFile("baseline.yaml", baseline("owner"));
    await ui.button("Upload").click();
    await expect(page.getByText("Uploaded.")).toBeVisible();

    await page.goto(addresses.set);
    await ui.link("Update and roll out").click();
    await expect(page.getByText("This moves the set from V1 to V2.")).toBeVisible();
    await ui.button("Preview the plans").click();
    await expect(ui.field("At a time")).toHaveValue("3");
    await expect(groups.getByRole("heading")).toHaveText(["2 targets", "10 targets"]);
    await page.getByRole("radio", { name: /^All at once/ }).check();
    await ui.button("Start the rollout").click();
    await ui.link("Back to the set").click();
    await expect(targets("V2")).toHaveCount(12);
    await expect(targets("1 override")).toHaveCount(2);
  });

  await test.step("retire one target, and keep its resources", async () => {
    await target("sim-02-cn-east-3").click();
    await ui.link("Retire or delete").click();
    await page.getByRole("radio", { name: /^Retire/ }).check();
    await ui.button("Retire now").click();
    await expect(targets("Retired")).toHaveCount(1);
    await ui.link("Back to the set").click();
    await expect(targets("Deployed")).toHaveCount(11);
    await page.goto(addresses.troubled);
    await expect(page.getByText("huaweicloud_smn_topic")).toBeVisible();
  });
});

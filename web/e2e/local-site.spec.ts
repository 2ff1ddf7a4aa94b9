import { ConsolePage } from "./console-page";
import { expect, expectAccessible, test } from "./harness";

test("the public site is explained, trusted, deployed, opened, updated and deleted", async ({ page, request }) => {
  const ui = new ConsolePage(page);
  await page.goto("/templates");
  await ui.link("A site on this machine").click();
  await ui.link("Deploy").click();
  const explanation = page.locator(".trust-explanation");
  await expect(explanation).toBeHidden();
  await page.getByRole("radio", { name: /local/ }).check();
  await expect(explanation).toContainText("This template runs scripts, and local is not trusted yet");
  await expectAccessible(page, ".choices");

  const title = "<b>Tea</b> & $(cake) 你好";
  await ui.field("title").fill(title);
  await ui.button("Trust local…").click();
  await page.getByRole("dialog").getByRole("checkbox").check();
  await ui.button("Trust this environment").click();
  await expect(explanation).toHaveCount(0);
  await expect(page.getByRole("radio", { name: /local Trusted/ })).toBeChecked();
  await ui.plan();
  await expect(page.getByText("create (scripts/build.sh)", { exact: true })).toBeVisible();
  await ui.button("Apply").click();
  await expect(ui.status).toHaveText("Deployed");

  await page.getByRole("tab", { name: "Outputs" }).click();
  const [site] = await Promise.all([page.waitForEvent("popup"), page.locator("#panel .value-link").click()]);
  await expect(site.locator("h1")).toHaveText(title);

  if (process.env.LONG_TESTS) {
    await ui.link("Update").click();
    await ui.field("title").fill("Second");
    await ui.plan();
    await ui.confirm("Apply");
    await expect(ui.status).toHaveText("Deployed");
    await site.reload();
    await expect(site.locator("h1")).toHaveText("Second");
  }

  await ui.button("Delete").click();
  await ui.button("Plan the deletion").click();
  await expect(ui.status).toHaveText("Ready to review");
  await ui.confirm("Delete the stack");
  await expect(ui.status).toHaveText("Deleted");
  await expect(request.get(site.url())).rejects.toThrow(/ECONNREFUSED/);
});

import { expect, expectAccessible, test } from "./harness";

test("an admin gives roles in bulk, and they reach an open page at once", async ({ page, addUser }) => {
  const bo = await addUser("bo", {});
  await bo.goto("/");
  await expect(bo.getByText("Ask an admin (admin) to give bo a role")).toBeVisible();

  await page.goto("/people");
  await page.getByRole("link", { name: "bo", exact: true }).click();
  await page.getByRole("searchbox").fill("SAND");
  await page.getByRole("button", { name: "Deployer" }).click();
  await expect(page.getByText("Showing 1 of 2. Deployer in 1, viewer of 0.")).toBeVisible();
  await page.getByRole("searchbox").clear();
  await page.getByRole("radiogroup", { name: "local" }).getByLabel("Viewer").check();
  await expectAccessible(page, "main");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("row", { name: /^bo / })).toContainText("Deployer in sandboxViewer of local");
  await expect(bo.getByRole("link", { name: "Draw a blueprint" })).toBeVisible();

  await bo.goto("/account/keys");
  await bo.getByLabel("What is the new key for?").fill("pipeline");
  await bo.getByRole("button", { name: "Create key" }).click();
  const secret = await bo.getByRole("group", { name: "Secret key" }).locator("code").innerText();
  expect(secret).toHaveLength(40);
  await bo.getByRole("link", { name: "I have saved it" }).click();
  await expect(bo.getByRole("row", { name: /pipeline/ })).toBeVisible();
  expect(await bo.content()).not.toContain(secret);

  await bo.goto("/stacks");
  await page.getByRole("link", { name: "bo", exact: true }).click();
  await page
    .getByRole("row", { name: /pipeline/ })
    .getByRole("button", { name: "Revoke" })
    .click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("row", { name: /pipeline/ })).toContainText("Revoked");
  await page.getByRole("button", { name: "Disable" }).click();
  await expect(bo).toHaveURL(/signin/);
});

import { ConsolePage } from "./console-page";
import { admin, expect, expectAccessible, test } from "./harness";

test("a real environment is created, connected, tested and deleted", async ({ page, server }) => {
  // The console itself stands in for a cluster that answers, but wrongly.
  const kubeconfig = `apiVersion: v1
kind: Config
current-context: first
clusters: [{name: here, cluster: {server: "${server.url.replace("http", "https")}"}}]
users: [{name: me, user: {token: marker-token}}]
contexts:
- {name: first, context: {cluster: here, user: me}}
- {name: second, context: {cluster: here, user: me}}
`;
  const ui = new ConsolePage(page);
  await page.goto("/environments");
  await expectAccessible(page);
  await ui.link("New environment").click();
  await page.getByRole("radio", { name: /^Real/ }).check();
  await ui.field("Name").fill("production");
  await ui.button("Create the environment").click();

  const kubernetes = page.getByRole("region", { name: "Kubernetes" });
  await ui.field("Paste a kubeconfig").fill(kubeconfig);
  await expect(ui.field("Context").getByRole("option")).toHaveText(["first", "second"]);
  await ui.field("Context").selectOption("second");
  await kubernetes.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();
  await expect(ui.field("Context")).toHaveValue("second");
  expect(await page.content()).not.toContain("marker-token");
  await ui.button("Test the connection").click();
  await expect(kubernetes.getByRole("alert")).toContainText("could not be confirmed");
  await expectAccessible(page);

  await ui.button("Trust this environment…").click();
  await page.getByRole("dialog").getByRole("checkbox").check();
  await ui.button("Trust this environment").click();
  await expect(ui.button("Stop trusting…")).toBeVisible();

  await ui.button("Delete").click();
  await ui.button("Delete the environment").click();
  await expect(page.getByText("Environment deleted.")).toBeVisible();
  await expect(ui.link("production")).toBeHidden();
});

test("environments that share a management credential are imported from a spreadsheet", async ({
  page,
  expectedErrors,
}) => {
  const ui = new ConsolePage(page);
  const list = "Name;Account;Region;Agency\r\nprod;a1;cn-north-4;deploy\r\ntest;a2;cn-north-4;deploy\r\n";
  const importList = async () => {
    await page.goto("/environments/bulk");
    await ui.chooseFile("accounts.CSV", list);
    await ui.button("Import environments").click();
  };
  expectedErrors.push(/status of 4\d\d/);
  await importList();
  await expect(page.getByRole("alert")).toContainText("needs the management credential");
  await expectAccessible(page);

  await page.goto("/environments");
  await ui.link("Management credential").click();
  await ui.field("Access key (AK)").fill("MANAGEMENT1234");
  await ui.field("Secret key (SK)").fill("marker-secret");
  await ui.button("Save").click();
  await importList();
  await ui.link("prod").click();
  await expect(page.getByRole("region", { name: "Agencies" }).getByRole("rowheader", { name: "deploy" })).toBeVisible();
  expect(await page.content()).not.toContain("marker-secret");
});

test("theme and language are remembered, and an ended session leads back through sign-in", async ({
  page,
  context,
}) => {
  const ui = new ConsolePage(page);
  const html = page.locator("html");
  await page.goto("/stacks?show=failed");
  await page.keyboard.press("Tab");
  await expect(ui.link("Skip to the content")).toBeFocused();
  await page.getByRole("button", { name: /^Account/ }).press("Enter");
  await expectAccessible(page);
  await Promise.all([page.waitForResponse("**/preferences"), ui.button("Dark").click()]);
  await expect(html).toHaveAttribute("data-theme", "dark");
  await ui.button("简体中文").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("资源栈");
  await expect(html).toHaveAttribute("data-theme", "dark");

  const other = await context.newPage();
  await other.goto("/environments");
  await other.getByRole("button", { name: /账号/ }).click();
  await other.getByRole("button", { name: "退出登录" }).click();
  await other.waitForURL("/signin");
  await other.close();

  await ui.field("用户名").fill(admin.name);
  await ui.field("密码").fill(admin.password);
  await ui.button("登录").click();
  await expect(page).toHaveURL("/stacks?show=failed");
});

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ConsolePage } from "./console-page";
import { expect, expectAccessible, test } from "./harness";

test("an admin sets up a webhook, and finds each step in the audit trail", async ({ page, expectedErrors }) => {
  expectedErrors.push(/status of 422/);
  const ui = new ConsolePage(page);
  let answer = 503;
  const receiver = createServer((_, response) => response.writeHead(answer).end()).unref();
  await new Promise<void>((resolve) => receiver.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/marker`;

  await page.goto("/webhooks");
  await ui.link("Add webhook").click();
  await ui.field("Name").fill("Release chat");
  await ui.field("URL").fill(url.replace("http", "ftp"));
  await ui.field("sandbox").check();
  await ui.button("Add webhook").click();
  await expect(page.getByText("Give a whole URL")).toBeVisible();
  expect(await page.content()).not.toContain("marker");
  await ui.field("URL").fill(url);
  await ui.button("Add webhook").click();
  const secret = await page.getByText(/^whsec_/).innerText();
  await ui.link("I have copied it").click();
  await expect(page.locator(".facts")).toContainText("sandbox");

  await ui.button("Send a test").click();
  await expect(page.getByRole("row", { name: /Failed/ })).toContainText("The receiver answered 503.");
  answer = 204;
  await ui.button("Redeliver").click();
  await expect(page.getByRole("row", { name: /Delivered/ })).toContainText("204");
  await ui.button("Rotate secret").click();
  await ui.button("Rotate").click();
  await expect(page.getByText(/^whsec_/)).not.toHaveText(secret);
  await ui.link("I have copied it").click();
  await ui.button("Disable").click();
  await expect(ui.status).toHaveText("Disabled");
  expect(await page.content()).not.toMatch(/marker|whsec_/);
  await expectAccessible(page, "main");
  receiver.close();

  await page.getByRole("navigation").getByRole("link", { name: "Audit trail" }).click();
  await expect(page.locator("tr.trace", { hasText: "rotateWebhookSecret" })).toContainText("Release chat");
  await expectAccessible(page, "main");
  await ui.field("Resource type").selectOption("webhook");
  await page.getByRole("radiogroup").getByText("Refused").click();
  await expect(page.locator("tr.trace")).toHaveText([/createWebhook.*400 · Give a whole URL/s]);
  const download = page.waitForEvent("download");
  await ui.link("Export JSON").click();
  const { traces } = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(traces).toMatchObject([{ trace_name: "createWebhook", trace_type: "ConsoleAction", source_ip: "127.0.0.1" }]);
  await ui.field("Before (UTC)").fill("2020-01-01T00:00");
  await expect(page.getByText("No records match")).toBeVisible();
});

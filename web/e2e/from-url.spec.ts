import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ConsolePage } from "./console-page";
import { expect, expectAccessible, test } from "./harness";

const files: Record<string, string | Buffer> = {
  "/network.tf": 'variable "name" {}\n',
  "/open.rego": 'package policy\n\nimport rego.v1\n\nhook_result := {"is_passed": true}\n',
  // A zip of one main.tf.
  "/part.zip": Buffer.from(
    "UEsDBBQAAAAAAAAAIQCPwqAfEwAAABMAAAAHAAAAbWFpbi50ZnZhcmlhYmxlICJuYW1lIiB7fQpQSwECFAMUAAAAAAAAACEAj8KgHxMAAAATAAAABwAAAAAAAAAAAAAAgAEAAAAAbWFpbi50ZlBLBQYAAAAAAQABADUAAAA4AAAAAAA=",
    "base64",
  ),
};

test("templates, hooks and modules come from a URL once its host is allowed", async ({ page, expectedErrors }) => {
  expectedErrors.push(/422/);
  const site = createServer((request, response) => response.end(files[request.url ?? ""])).unref();
  await new Promise<void>((listening) => site.listen(0, "127.0.0.1", listening));
  const host = `127.0.0.1:${(site.address() as AddressInfo).port}`;
  const ui = new ConsolePage(page);
  const send = async (file: string) => {
    await ui.field("Or from a URL").fill(`http://${host}/${file}`);
    await ui.field("Or from a URL").press("Enter");
  };

  await page.goto("/templates/upload");
  await send("network.tf");
  await expect(page.getByText(`Nothing is fetched from ${host}`)).toBeVisible();
  await expect(ui.field("Or from a URL")).toHaveValue(`http://${host}/network.tf`);

  await ui.link("Allowed hosts").click();
  await ui.field("Hosts").fill(`localhost\nhttp://${host}`);
  await ui.button("Save").click();
  await expect(page.getByText("Line 2 is not a host")).toBeVisible();
  await expectAccessible(page);
  await ui.field("Hosts").fill(host);
  await ui.button("Save").click();
  await expect(page.getByText("Saved.")).toBeVisible();

  await page.goto("/templates/upload");
  await send("network.tf");
  await ui.link("Upload a new version").click();
  await send("part.zip");
  await expect(page.getByText("V2").first()).toBeVisible();

  await page.goto("/hooks/new?from=file");
  await ui.field("Name").fill("open");
  await send("open.rego");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("open");

  await page.goto("/modules/_upload");
  await ui.field("Name").fill("part");
  await send("network.tf");
  await expect(page.getByText("must end in one of: .zip")).toBeVisible();
  await send("part.zip");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("part");
  site.close();
});

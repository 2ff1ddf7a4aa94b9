import { ConsolePage } from "./console-page";
import { expect, expectAccessible, test } from "./harness";

const profile = `tosca_definitions_version: tosca_2_0
profile: acme.base:1.0
description: The types that our services share
imports:
  - profile: org.oasis-open.simple:2.0
node_types:
  Service:
    derived_from: Root
    description: Something that runs
`;

const blueprint = `tosca_definitions_version: tosca_2_0
imports:
  - profile: acme.base:1.0
service_template:
  node_templates:
    shop: { type: Service }
`;

test("a profile is uploaded, imported, packed into a CSAR and kept from deletion", async ({ page, expectedErrors }) => {
  expectedErrors.push(/status of (409|422)/);
  const ui = new ConsolePage(page);
  const upload = async (name: string, text: string) => {
    await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/yaml", buffer: Buffer.from(text) });
    await ui.button("Upload").click();
  };
  await page.goto("/profiles");
  await ui.link("Upload a profile").click();
  await upload("base.yaml", profile.replace("Root", "Rot"));
  await expect(page.getByRole("alert")).toContainText(/base\.yaml.*8.*Rot/);
  await upload("base.yaml", profile);
  await expect(page.getByText("- profile: acme.base:1.0")).toBeVisible();
  await expect(page.getByRole("row", { name: /^Service/ })).toContainText("Root");
  await expectAccessible(page);

  await page.goto("/templates/upload");
  await upload("shop.yaml", blueprint);
  const download = page.waitForEvent("download");
  await ui.link("Download CSAR").click();
  expect((await download).suggestedFilename()).toBe("shop.csar");

  await page.goto("/profiles");
  await ui.link("acme.base:1.0").click();
  await ui.button("Delete").first().click();
  await ui.button("Delete profile").click();
  await expect(page.getByRole("alert")).toContainText("shop@V1");
});

// Each test gets a new server, and a page that is signed in as its admin. A test fails on any console error,
// uncaught exception, CSP violation or request to another host.
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { root } from "./programs";
import { type Server, startServer } from "./server";

export { expect };
export const admin = { name: "admin", password: "correct horse battery" };

interface Fixtures {
  server: Server;
  /** With `test.use({ signedIn: false })` nobody has used the set-up link yet. */
  signedIn: boolean;
  /** Push a pattern for each console error that the test provokes on purpose. */
  expectedErrors: RegExp[];
  /** Makes a user with roles by environment name, and returns a page that is signed in as them, in a browser of its own. */
  addUser: (name: string, roles: Record<string, "viewer" | "deployer">) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  signedIn: [true, { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  expectedErrors: ({}, use) => use([]),
  // biome-ignore lint/correctness/noEmptyPattern: as above
  server: async ({}, use, testInfo) => {
    const server = await startServer();
    await use(server);
    await server.stop();
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server", { body: server.output() });
  },
  baseURL: ({ server }, use) => use(server.url),
  context: async ({ context, server, signedIn, expectedErrors }, use) => {
    const expectNoErrors = await watchForErrors(context);
    if (signedIn) await submit(context, server.setupUrl, () => ({ ...admin, repeat: admin.password }));
    await use(context);
    expectNoErrors(expectedErrors);
  },
  addUser: async ({ browser, context, server, expectedErrors }, use) => {
    const others: { context: BrowserContext; expectNoErrors: (expected: RegExp[]) => void }[] = [];
    await use(async (name, roles) => {
      const { password } = admin;
      await submit(context, `${server.url}/people/new`, (html) => {
        const form: Record<string, string> = { name, password, repeat: password };
        for (const [environment, role] of Object.entries(roles)) {
          const field = html.split(`role="radiogroup" aria-label="${environment}"`)[1]?.match(/name="([^"]+)"/)?.[1];
          if (!field) throw new Error(`no environment is named ${environment}`);
          form[field] = role;
        }
        return form;
      });
      const own = await browser.newContext({ baseURL: server.url });
      others.push({ context: own, expectNoErrors: await watchForErrors(own) });
      await submit(own, `${server.url}/signin`, () => ({ name, password }));
      return own.newPage();
    });
    for (const other of others) {
      await other.context.close();
      other.expectNoErrors(expectedErrors);
    }
  },
});

/** Posts the form at an address, with the fields that `fill` makes from its page. */
async function submit(context: BrowserContext, address: string, fill: (html: string) => Record<string, string>) {
  const html = await (await context.request.get(address)).text();
  const _csrf = html.match(/name="_csrf" value="([^"]+)"/)?.[1] ?? "";
  await expect(await context.request.post(address, { form: { ...fill(html), _csrf } })).toBeOK();
}

async function watchForErrors(context: BrowserContext) {
  const errors: string[] = [];
  context.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
  });
  context.on("weberror", (error) => errors.push(error.error().stack || String(error.error())));
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== "127.0.0.1") errors.push(`request to ${request.url()}`);
  });
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) =>
      console.error(`CSP violation: ${event.violatedDirective} at ${event.sourceFile}:${event.lineNumber}`),
    );
  });
  return (expected: RegExp[]) =>
    expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
}

/** Checks the page, or the parts of it that a selector names, with axe, in the light theme and the dark. */
export async function expectAccessible(page: Page, within?: string): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const axe = new AxeBuilder({ page });
    if (within) axe.include(within);
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(found, `${page.url()} in the ${colorScheme} theme`).toEqual([]);
  }
  await page.emulateMedia({ reducedMotion: null });
}

/** Writes docs/images/NAME.png when UPDATE_SCREENSHOTS is set. */
export async function illustrate(page: Page, name: string): Promise<void> {
  if (!process.env.UPDATE_SCREENSHOTS) return;
  await page.waitForTimeout(600); // for the picture alone: fitting and flashing are animated
  await page.screenshot({ path: path.join(root, "docs", "images", `${name}.png`) });
}

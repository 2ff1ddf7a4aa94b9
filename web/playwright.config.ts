import { defineConfig } from "@playwright/test";
import { findProgram } from "./e2e/programs";

// `make test` has no time for these on a new machine: `make test-long` runs them.
const long = /\/(accessibility|screenshots|newcomer|workloads|designer-(teamwork|viewer|keyboard))\.spec\.ts$/;

export default defineConfig({
  testDir: "e2e",
  testIgnore: process.env.LONG_TESTS ? [] : [long],
  outputDir: process.env.PLAYWRIGHT_OUTPUT ?? "test-results",
  workers: 2,
  // A test that needs its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    locale: "en-US",
    colorScheme: "light",
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
    launchOptions: {
      // The headless shell is the same engine without the browser's own windows, and takes a third less time.
      executablePath: findProgram(
        "CHROMIUM",
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
      ),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});

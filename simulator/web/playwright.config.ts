// Run by scripts/test-web, which builds what these variables name.

import { dirname, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/chromium.js";

export default defineConfig({
  testDir: "tests",
  outputDir: join(dirname(process.env.TUMBLEBOX_PAGE ?? ""), "test-results"),
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // Only there to end a test that hangs, even on a busy machine.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions, screenshot: "only-on-failure" },
  projects: [
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1366, height: 768 } } },
    {
      name: "phone",
      grep: /@phone|@both/,
      use: {
        viewport: { width: 390, height: 760 },
        deviceScaleFactor: 2,
        hasTouch: true,
        isMobile: true,
      },
    },
  ],
});

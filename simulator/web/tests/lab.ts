// The built page, opened from disk, and the desktop simulator to compare it with.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";

function built(variable: string): string {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} is not set; run scripts/test-web`);
  return path;
}

export const PAGE_PATH = built("TUMBLEBOX_PAGE");
export const PAGE_URL = pathToFileURL(PAGE_PATH).href;

export function runSimulator(...flags: string[]) {
  const run = spawnSync(built("TUMBLEBOX_SIM"), ["--headless", ...flags], { encoding: "utf8" });
  expect(run.status, run.stderr).toBe(0);
  return run;
}

/** Runs `tumblebox-sim`, which must have no warning, and returns what it printed. */
export function simulate(...flags: string[]): string {
  const { stdout, stderr } = runSimulator(...flags);
  expect(stderr).toBe("");
  return stdout;
}

export class Lab {
  constructor(readonly page: Page) {}

  get screen() {
    return this.page.locator("#screen");
  }

  get problem() {
    return this.page.locator("#problem");
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Experiment file" });
  }

  /** Opens the gallery, or what follows `#` in a link. */
  async open(link = ""): Promise<void> {
    await this.page.goto(`${PAGE_URL}#${link}`);
    await expect(this.page.getByRole("main")).toBeVisible();
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  box(name: string) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  async type(name: string, value: string): Promise<void> {
    await this.box(name).fill(value);
    await this.box(name).press("Enter");
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async expectScene(title: string): Promise<void> {
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(title);
  }

  /** A value on the Data tab, which must be showing. */
  async measured(column: string): Promise<number> {
    const header = this.page.getByRole("rowheader", { name: column, exact: true });
    const row = this.page.getByRole("row").filter({ has: header });
    return Number(await row.getByRole("cell").first().textContent());
  }

  /** For people to look at; nothing is compared with it. */
  async photograph(name: string): Promise<void> {
    const file = `${test.info().project.name}-${name}.png`;
    await this.page.screenshot({ path: join(dirname(PAGE_PATH), "screenshots", file) });
  }

  async frames(count: number): Promise<void> {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  async download(button: string, tab = "Data") {
    await this.tab(tab);
    const started = this.page.waitForEvent("download");
    await this.button(button).click();
    const download = await started;
    const path = await download.path();
    const bytes = readFileSync(path);
    return { name: download.suggestedFilename(), path, bytes, text: bytes.toString() };
  }

  async recording(): Promise<string> {
    return (await this.download("Recording")).text;
  }

  async pick(name: string, contents: string | Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open a file").click();
    const buffer = typeof contents === "string" ? Buffer.from(contents) : contents;
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
  }

  async drop(name: string, text: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }
}

/** Every test also checks that the page met no fault, and asked for nothing but itself. */
export const test = base.extend<{ lab: Lab }>({
  lab: async ({ page }, use) => {
    const [faults, requested] = [[] as string[], new Set<string>()];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => requested.add(request.url().replace(/#.*/s, "")));
    await use(new Lab(page));
    expect(faults).toEqual([]);
    expect([...requested].filter((url) => !/^(data|blob):/.test(url))).toHaveLength(1);
  },
});

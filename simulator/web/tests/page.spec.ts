// The file itself, the gallery, and how the page looks and reads.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";
import { PAGE_PATH, simulate, test } from "./lab.ts";

/** How many colours each picture has. */
function coloursOf(pictures: Locator): Promise<number[]> {
  return pictures.evaluateAll((all: (HTMLCanvasElement | HTMLImageElement)[]) =>
    all.map((picture) => {
      const context = new OffscreenCanvas(640, 480).getContext("2d");
      context?.drawImage(picture, 0, 0);
      const image = context?.getImageData(0, 0, 640, 480);
      return new Set(new Uint32Array(image?.data.buffer ?? new ArrayBuffer())).size;
    }),
  );
}

async function expectAccessible(page: Page): Promise<void> {
  const { violations }: axe.AxeResults = await page.evaluate(
    `${axe.source}; axe.run({ resultTypes: ["violations"] })`,
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`))).toEqual([]);
}

test("it is one file of under 1 MB, which works offline", async ({ lab, context }) => {
  expect(statSync(PAGE_PATH).size).toBeLessThan(1_000_000);
  await context.setOffline(true);
  await lab.open("v=1&scene=pendulum");
  await lab.tab("Data");
  await expect.poll(() => lab.measured("time")).toBeGreaterThan(0);
});

test("it works from the server of scripts/web", async ({ lab, page }) => {
  const server = spawn(process.execPath, ["tools/serve.js", PAGE_PATH, "0"]);
  try {
    const [greeting] = await once(server.stdout, "data");
    await page.goto(`${String(greeting).match(/http:\S+/)}#v=1&scene=cradle`);
    await lab.tab("Data");
    await expect.poll(() => lab.measured("time")).toBeGreaterThan(0);
  } finally {
    server.kill();
  }
});

test("the gallery pictures every scene, and each one opens @both", async ({ lab, page }) => {
  await lab.open();
  await expect(page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  await lab.photograph("gallery");
  await expectAccessible(page);
  for (const colours of await coloursOf(page.locator(".card img"))) {
    expect(colours).toBeGreaterThan(4);
  }

  const cards = page.locator(".card");
  const titles = await cards.getByRole("heading").allTextContents();
  const links = await cards.evaluateAll((all: HTMLAnchorElement[]) => all.map((it) => it.hash));
  const listed = simulate("--help").match(/^ {2}[a-z_]+(?=: )/gm) ?? [];
  expect(links.map((link) => new URLSearchParams(link).get("scene"))).toEqual(
    listed.map((name) => name.trim()),
  );
  for (const [index, link] of links.entries()) {
    await lab.open(link.slice(1));
    await lab.expectScene(titles[index] ?? "");
    await expect(lab.problem).toBeEmpty();
  }
});

test("the scene is large, and the time controls stay in reach @both", async ({ lab, page }) => {
  await lab.open("v=1&scene=rocking");
  await expect.poll(async () => (await coloursOf(lab.screen))[0]).toBeGreaterThan(4);
  await lab.photograph("settings");
  const { shown, pixels } = await lab.screen.evaluate((canvas: HTMLCanvasElement) => ({
    shown: canvas.clientWidth / innerWidth,
    pixels: Math.min(canvas.width, canvas.height),
  }));
  expect(shown).toBeGreaterThan(test.info().project.name === "phone" ? 0.95 : 0.6);
  expect(pixels).toBeGreaterThanOrEqual(720);

  for (const [width, height] of [
    [320, 568],
    [844, 390],
    [820, 1180],
    [1920, 1080],
  ] as const) {
    await page.setViewportSize({ width, height });
    await lab.button("Reset the settings").scrollIntoViewIfNeeded();
    for (const name of ["Pause", "Step", "Slow motion", "Restart", "Board view"]) {
      await expect(lab.button(name)).toBeInViewport({ ratio: 0.99 });
    }
    await page.evaluate(() => scrollTo(0, 0));
    await expect(lab.screen).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test("every tab has its labels, and enough contrast @both", async ({ lab, page }) => {
  await lab.open("v=1&scene=rocking");
  await lab.button("Pause").click();
  await lab.type("Width in m", "wide");
  await page.evaluate(() => scrollTo(0, 0));
  await expectAccessible(page);

  await lab.open("v=1&scene=pendulum&view=board");
  await lab.button("Pause").click();
  await lab.tab("Editor");
  await lab.editor.fill("format = 1\nnmae = 'Slip'");
  await expect(lab.button("Go to line")).toBeVisible();
  for (const tab of ["Help", "Data", "Editor"]) {
    await lab.tab(tab);
    await lab.photograph(tab.toLowerCase());
    await expectAccessible(page);
  }
});

test("the help is text", async ({ lab, page }) => {
  await lab.open("v=1&scene=pendulum");
  await lab.tab("Help");
  await expect(page.getByRole("heading", { name: "Watch" })).toBeVisible();
  await expect(page.getByRole("tabpanel")).toContainText("Time ten swings.");
});

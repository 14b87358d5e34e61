// Usage: node tools/speed.js PAGE.html
//
// Times the page's own frames in headless Chromium. docs/browser.md states the method.

import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.js";

const WINDOW = { width: 1366, height: 768 };
const WARM_UP_FRAMES = 30;
const TIMED_FRAMES = 180;
const PILE = { boxes: 250, link: "#v=1&scene=boxes&set.count=250&set.size=0.2&set.sleep=off" };

const [pagePath] = process.argv.slice(2);
if (!pagePath) throw new Error("usage: speed.js PAGE.html");

/**
 * Runs in the page. Each callback of an animation frame ticks, draws, and fills the canvas.
 * @param {[number, number]} counts
 * @returns {Promise<{ startMs: number, spentMs: number }[]>}
 */
function timeFrames([skipped, timed]) {
  const request = window.requestAnimationFrame;
  /** @type {{ startMs: number, spentMs: number }[]} */
  const frames = [];
  return new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      request((startMs) => {
        const before = performance.now();
        callback(startMs);
        frames.push({ startMs, spentMs: performance.now() - before });
        if (frames.length !== skipped + timed) return;
        window.requestAnimationFrame = request;
        resolve(frames.slice(skipped));
      });
  });
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: WINDOW });
const address = pathToFileURL(pagePath).href;

/** @param {string} name */
async function report(name) {
  const counts = /** @type {[number, number]} */ ([WARM_UP_FRAMES, TIMED_FRAMES]);
  const frames = await page.evaluate(timeFrames, counts);
  const spent = frames.map(({ spentMs }) => spentMs).sort((a, b) => a - b);
  const seconds = ((frames.at(-1)?.startMs ?? 0) - (frames[0]?.startMs ?? 0)) / 1000;
  const [median, slow] = [0.5, 0.95].map((share) => spent[Math.floor(share * spent.length)]);
  const figures = [median, slow, (frames.length - 1) / seconds].map((it) => it?.toFixed(1));
  console.log(`| ${[name, ...figures].join(" | ")} |`);
}

await page.goto(address);
const cards = page.locator(".card");
await cards.first().waitFor();
const links = await cards.evaluateAll((all) => all.map((card) => card.getAttribute("href") ?? ""));

console.log("| scene | median, ms | 95th percentile, ms | frames a second |");
console.log("| --- | --- | --- | --- |");
for (const link of links) {
  await page.goto(address + link);
  await report(new URLSearchParams(link).get("scene") ?? link);
}

await page.goto(address + PILE.link);
await page.getByRole("tab", { name: "Data" }).click();
await page.getByRole("row", { name: `awake ${PILE.boxes}` }).waitFor({ timeout: 0 });
await page.getByRole("tab", { name: "Settings" }).click();
await report(`${PILE.boxes} boxes, all awake`);

const size = await page.locator("#screen").evaluate((canvas) => {
  return `${canvas.getAttribute("width")}x${canvas.getAttribute("height")}`;
});
console.log(`\nChromium ${browser.version()}, on a screen of ${size}.`);
await browser.close();

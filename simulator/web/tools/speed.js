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
 * @param {number} count
 * @returns {Promise<{ startMs: number, spentMs: number }[]>}
 */
function timeFrames(count) {
  const request = window.requestAnimationFrame;
  /** @type {{ startMs: number, spentMs: number }[]} */
  const frames = [];
  return new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      request((startMs) => {
        const before = performance.now();
        callback(startMs);
        frames.push({ startMs, spentMs: performance.now() - before });
        if (frames.length !== count) return;
        window.requestAnimationFrame = request;
        resolve(frames);
      });
  });
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: WINDOW });
const address = pathToFileURL(pagePath).href;

const inspector = await page.context().newCDPSession(page);
await inspector.send("Performance.enable", { timeDomain: "threadTicks" });

/** Processor time of the page's main thread so far, to which other programs add nothing. */
async function busyMs() {
  const { metrics } = await inspector.send("Performance.getMetrics");
  return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
}

/** @param {string} name */
async function report(name) {
  await page.evaluate(timeFrames, WARM_UP_FRAMES);
  const busyBefore = await busyMs();
  const frames = await page.evaluate(timeFrames, TIMED_FRAMES);
  const busy = ((await busyMs()) - busyBefore) / TIMED_FRAMES;
  const spent = frames.map(({ spentMs }) => spentMs).sort((a, b) => a - b);
  const seconds = ((frames.at(-1)?.startMs ?? 0) - (frames[0]?.startMs ?? 0)) / 1000;
  const median = spent[spent.length >> 1];
  const figures = [median, busy, (frames.length - 1) / seconds].map((it) => it?.toFixed(1));
  console.log(`| ${[name, ...figures].join(" | ")} |`);
}

await page.goto(address);
const cards = page.locator(".card");
await cards.first().waitFor();
const links = await cards.evaluateAll((all) => all.map((card) => card.getAttribute("href") ?? ""));

console.log("| scene | script, ms | main thread, ms | frames a second |");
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

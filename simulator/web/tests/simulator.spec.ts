// The page and `tumblebox-sim` give the same bits.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { type Lab, runSimulator, simulate, test } from "./lab.ts";

const SCRIPT = `format 2
scene pendulum
seed 5
do 2 open boxes
do 2 set count=6
at 5 pointer 80,100
at 6 none
at 10 tilt -500,866
ticks 45
`;

function filesIn(folder: string): Record<string, string> {
  const read = (name: string) => [name, readFileSync(join(folder, name), "utf8")];
  return Object.fromEntries(readdirSync(folder).map(read));
}

async function allRuns(lab: Lab): Promise<Record<string, string>> {
  const files = Object.entries(unzipSync((await lab.download("All runs (ZIP)")).bytes));
  return Object.fromEntries(files.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

/** The size of a PNG, and a digest of its pixels. */
function pixelsOf(page: Page, png: Buffer): Promise<string> {
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      if (!context) throw new Error("no canvas");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const digest = new Uint32Array(await crypto.subtle.digest("SHA-256", data));
      return `${image.width}x${image.height} ${digest.join()}`;
    },
    [...png],
  );
}

test("a run made here replays in the simulator, with the same data @both", async ({ lab }) => {
  await lab.open("v=1&scene=boxes&seed=3&set.count=5");
  await lab.frames(3);
  await lab.screen.click();
  await lab.screen.press("x");
  await lab.type("Restitution", "0,7");
  await lab.frames(10);
  await lab.button("Restart").click();
  await lab.frames(20);
  await lab.button("Step").click();

  const [recording, folder] = [await lab.download("Recording"), test.info().outputPath("data")];
  const hash = /^hash (\w{16})$/m.exec(recording.text)?.[1];
  expect(simulate("--replay", recording.path, "--data", folder)).toContain(`hash ${hash}`);
  expect(await allRuns(lab)).toEqual(filesIn(folder));
  const table = await lab.download("This run (CSV)");
  expect([table.name, table.text]).toEqual(["002-boxes.csv", filesIn(folder)["002-boxes.csv"]]);
});

test("the simulator's recording replays here, with the same data", async ({ lab, page }) => {
  const [file, folder] = [test.info().outputPath("run.txt"), test.info().outputPath("data")];
  simulate("--set", "count=9", "--seed", "4", "--seconds", "1", "--record", file, "--data", folder);
  await lab.open();
  await lab.pick("run.txt", readFileSync(file));
  await expect(page.locator("#news")).toContainText("exactly as it was recorded");
  expect(await allRuns(lab)).toEqual(filesIn(folder));
});

test("input and commands end in the simulator's state, and no other", async ({ lab, page }) => {
  const file = test.info().outputPath("script.txt");
  writeFileSync(file, SCRIPT);
  const hash = /hash \w{16}/.exec(runSimulator("--replay", file).stdout);
  await lab.open();
  await lab.drop("right.txt", SCRIPT + hash);
  await expect(page.locator("#news")).toContainText("exactly as it was recorded");
  await lab.drop("wrong.txt", SCRIPT.replace("tilt -500", "tilt -400") + hash);
  await expect(page.locator("#news")).toContainText("the outcome differs");
});

test("a replay can be paused, stepped, restarted and taken over", async ({ lab }) => {
  await lab.open();
  await lab.drop("long.txt", "format 2\nscene pendulum\nticks 100000");
  await expect(lab.box("Length in m")).toBeDisabled();
  for (const name of ["Pause", "Restart", "Step", "Step", "Step"]) await lab.button(name).click();
  expect(await lab.recording()).toContain("\nticks 3\n");
  await lab.button("Take over").click();
  await lab.tab("Settings");
  await expect(lab.box("Length in m")).toBeEnabled();
});

test("the board view is the Pico's screen, pixel for pixel @both", async ({ lab, page }) => {
  await lab.open("v=1&scene=incline");
  await lab.button("Board view").click();
  await lab.frames(10);
  await lab.button("Pause").click();
  await lab.button("Button X").click();
  await lab.frames(5);
  const [picture, recording] = [
    await lab.download("Picture (PNG)"),
    await lab.download("Recording"),
  ];
  expect(recording.text).toMatch(/at \d+ x\n/);

  const theirs = test.info().outputPath("simulator.png");
  simulate("--replay", recording.path, "--png", theirs, "--scale", "1");
  const ours = await pixelsOf(page, picture.bytes);
  expect(ours).toMatch(/^320x240 /);
  expect(ours).toBe(await pixelsOf(page, readFileSync(theirs)));
});

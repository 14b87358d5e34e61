// The mouse, the keyboard, fingers, tilt and the time controls. Recordings show what the app got.

import { expect, type Page } from "@playwright/test";
import { type Lab, test } from "./lab.ts";

async function rowsOfThisRun(lab: Lab): Promise<number> {
  return (await lab.download("This run (CSV)")).text.trim().split("\n").length - 1;
}

async function tabTo(page: Page, selector: string): Promise<void> {
  const target = page.locator(selector);
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((it) => it === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${selector}`);
}

test("pause, step, slow motion and restart @both", async ({ lab }) => {
  await lab.open("v=1&scene=pendulum");
  await lab.button("Pause").click();
  await lab.button("Restart").click();
  await lab.frames(5);
  expect(await rowsOfThisRun(lab)).toBe(1);
  await lab.button("Step").click();
  await lab.button("Step").click();
  expect(await rowsOfThisRun(lab)).toBe(3);

  await lab.button("Slow motion").click();
  await expect(lab.button("Slow motion")).toHaveAttribute("aria-pressed", "true");
  await lab.button("Play").click();
  await expect.poll(() => lab.measured("time")).toBeGreaterThan(0.1);
  await lab.button("Pause").click();
  const [, from, to] = /do (\d+) resume\ndo (\d+) pause/.exec(await lab.recording()) ?? [];
  const simulated = (await rowsOfThisRun(lab)) - 3;
  expect(Math.abs(simulated - (Number(to) - Number(from)) / 4)).toBeLessThanOrEqual(1);
});

test("the mouse presses the pixel under it, and a drag stops at the edge", async ({
  lab,
  page,
}) => {
  await lab.open("v=1&scene=boxes&view=board");
  await expect(lab.screen).toHaveAttribute("width", "320");
  await expect(lab.screen).toHaveCSS("width", "640px");
  await lab.screen.hover({ position: { x: 201, y: 161 } });
  await page.mouse.down();
  await page.mouse.move(0, 0);
  await page.mouse.up();
  await lab.frames(5);
  expect(await lab.recording()).toMatch(/pointer 100,80\nat \d+ pointer 0,0\nat \d+ none/);
  await expect.poll(() => lab.measured("bodies")).toBeGreaterThan(0);
});

test("it can be used with the keyboard alone", async ({ lab, page }) => {
  const { keyboard } = page;
  await lab.open();
  await tabTo(page, ".card[href*='scene=boxes']");
  await keyboard.press("Enter");
  await expect(lab.screen).toBeFocused();
  for (const key of ["Space", "Shift+ArrowLeft", "x"]) await keyboard.press(key);
  await keyboard.down("Period");
  await lab.frames(10);
  await keyboard.up("Period");
  for (const key of ["p", "n", "m", "r"]) await keyboard.press(key);

  await tabTo(page, "[type=range][aria-label=Friction]");
  await keyboard.press("ArrowRight");
  await tabTo(page, "#settings-tab");
  await keyboard.press("ArrowRight");
  await keyboard.press("ArrowRight");
  await tabTo(page, "#save-recording");
  await expect(page.getByRole("tabpanel", { name: "Data" })).toBeVisible();

  const recording = await lab.recording();
  expect(recording).toMatch(/at \d+ space.*at \d+ left\b.*at \d+ x.*tilt -\d+,\d+/s);
  expect(recording).toMatch(/pause.*step.*slow.*restart.*set friction=0.65/s);
  expect(recording).not.toContain("right2");
});

test("the app's own menu changes the form and the address", async ({ lab, page }) => {
  await lab.open("v=1&scene=pendulum");
  const steps = ["a", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "x"];
  for (const key of [...steps, "2", "Enter"]) {
    await page.keyboard.press(key);
    await lab.frames(4);
  }
  await expect(lab.box("Length in m")).toHaveValue("2");
  await expect(page).toHaveURL(/set\.length=2&/);
});

test("a hidden tab stands still, and lets go of its keys", async ({ lab, page }) => {
  // A headless browser has no tabs to hide behind, so the page is only told that it is hidden.
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await lab.open("v=1&scene=forces");
  await page.keyboard.down("e");
  await lab.frames(5);
  await setHidden(true);
  const before = await lab.recording();
  await lab.frames(10);
  expect(await lab.recording()).toBe(before);
  await setHidden(false);
  await lab.frames(5);
  expect(await lab.recording()).toMatch(/up1\nat \d+ none/);
});

test("fingers work the scene, and two buttons at once @phone", async ({ lab, page, context }) => {
  await lab.open("v=1&scene=boxes");
  await lab.frames(3);
  await lab.screen.tap();
  const touchPoints = [];
  for (const [id, name] of ["Button X", "Button Y"].entries()) {
    const { x = 0, y = 0 } = (await lab.button(name).boundingBox()) ?? {};
    touchPoints.push({ id, x: x + 20, y: y + 20 });
  }
  const device = await context.newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await lab.frames(10);
  expect(await lab.recording()).toMatch(/pointer \d+,\d+\n.*at \d+ x y\n.*none\n\nticks/s);
  await expect.poll(() => lab.measured("bodies")).toBe(2);
});

test("tilting turns gravity, once it is allowed @phone", async ({ lab, page, context }) => {
  const device = await context.newCDPSession(page);
  await context.grantPermissions(["accelerometer", "gyroscope"]);
  // On its right edge.
  const readings = { accelerometer: -9.80665, "linear-acceleration": 0, gyroscope: 0 };
  for (const [name, x] of Object.entries(readings)) {
    const type = name as keyof typeof readings;
    await device.send("Emulation.setSensorOverrideEnabled", { type, enabled: true });
    const reading = { xyz: { x, y: 0, z: 0 } };
    await device.send("Emulation.setSensorOverrideReadings", { type, reading });
  }
  await lab.open();
  await page.getByRole("link", { name: "New experiment" }).tap();
  await lab.frames(5);
  expect(await lab.recording()).not.toMatch(/^at \d+ tilt/m);
  await lab.button("Tilt").tap();
  await expect.poll(() => lab.recording()).toMatch(/tilt -(999|1000),0\n/);
  await expect.poll(() => lab.measured("ball_x")).toBeGreaterThan(1);

  const screenOrientation = { type: "landscapePrimary", angle: 90 } as const;
  const metrics = { width: 760, height: 390, deviceScaleFactor: 2, mobile: true };
  await device.send("Emulation.setDeviceMetricsOverride", { ...metrics, screenOrientation });
  await expect.poll(() => lab.recording()).toMatch(/tilt 0,-(999|1000)\n/);
});

test("tilt that is refused says so @phone", async ({ lab, page }) => {
  await page.addInitScript(() => {
    Object.assign(DeviceMotionEvent, { requestPermission: async () => "denied" });
  });
  await lab.open("v=1&scene=boxes");
  await lab.button("Tilt").tap();
  await expect(lab.problem).toContainText("not allowed");
  await expect(lab.button("Tilt")).toHaveAttribute("aria-pressed", "false");
});

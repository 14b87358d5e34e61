// The form, and the address that follows it.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./lab.ts";

test("sliders and typed values, in any unit, reach the scene @both", async ({ lab, page }) => {
  await lab.open("v=1&scene=pendulum");
  await lab.type("Mass in kg", "250 g");
  await expect(lab.box("Mass in kg")).toHaveValue("0.25");
  await lab.type("Angle in °", "90");
  await expect(page.getByRole("slider", { name: "Angle" })).toHaveAttribute(
    "aria-valuetext",
    "90 °",
  );
  await page.getByRole("slider", { name: "Length" }).press("End");
  await expect(lab.box("Length in m")).toHaveValue("10");
  expect(await lab.recording()).toMatch(
    /set mass=0.25\n.*set angle=1.570796\d*\n.*set length=10\n/,
  );
});

test("a value that is refused says why, and changes nothing", async ({ lab, page }) => {
  await lab.open("v=1&scene=rocking");
  await lab.type("Width in m", "3 kg");
  await expect(lab.box("Width in m")).toHaveAccessibleDescription(/does not convert to m/);
  await expect(page).toHaveURL(/set\.width=0\.5&/);

  await lab.type("Inertia in kg m²", "0.01");
  await expect(page.locator("#conflict")).toContainText("impossible");
  await lab.button("Auto Inertia").click();
  await expect(page.locator("#conflict")).toBeEmpty();
  expect(await lab.recording()).not.toContain("set width=3");
});

test("a preset sets the rest, and a reset undoes it", async ({ lab, page }) => {
  await lab.open("v=1&scene=rocking");
  await page.getByRole("combobox", { name: "Preset" }).selectOption("classroom");
  await expect(lab.box("Width in m")).toHaveValue("2");
  await lab.button("Reset the settings").click();
  await expect(lab.box("Width in m")).toHaveValue("0.5");
  await expect(page.getByRole("combobox", { name: "Integrator" })).toHaveValue("rk4");
});

test("a copied link gives the same set-up, and Back works", async ({ lab, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open();
  await page.getByRole("link", { name: /^Boxes/ }).click();
  await lab.type("Boxes to drop", "7");
  await lab.type("Seed", "18446744073709551615");
  await page.getByRole("switch", { name: "Sleep" }).uncheck();
  await lab.button("Copy link").click();
  await expect(page.locator("#news")).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(page.url());

  await page.getByRole("link", { name: "Gallery" }).click();
  await page.getByRole("link", { name: /^Spring/ }).click();
  await lab.expectScene("Spring");
  await page.goBack();
  await lab.expectScene("Tumblebox");
  await page.goBack();
  await expect(lab.box("Boxes to drop")).toHaveValue("7");

  await page.goto("about:blank");
  await page.goto(link);
  expect(await lab.recording()).toMatch(/count=7\n.*sleep=off\n.*seed 18446744073709551615\n/s);
});

test("links of version 1 still open as they did", async ({ lab }) => {
  const stored = (name: string) => readFileSync(`tests/links/${name}.txt`, "utf8").trim();
  await lab.open(stored("v1-scene"));
  expect(await lab.recording()).toMatch(
    /scene boxes\nset count=12\nset size=0.5\n.*solver=precise\n.*seed 42\n.*screen 320x240\n/s,
  );
  await lab.open(stored("v1-experiment"));
  await lab.expectScene("Moon drop");
  expect(await lab.recording()).toMatch(/\| gravity = "1.62 m\/s²"\n.*set height=3\n/s);
});

test("a broken link gives its cause, and a page that works", async ({ lab, page }) => {
  for (const [link, cause] of [
    ["%E0%A4%A", "must give its version"],
    ["v=9&scene=boxes", "version 9"],
    ["v=1&scene=boxes&set.size=99", "from 0.05 to 1.5 m"],
    ["v=1&file=eNpL", "cut short"],
    ["v=1&scene=<b>bold</b>", "<b>bold</b>"],
  ] as const) {
    await lab.open(link);
    await expect(lab.problem).toContainText(cause);
  }
  await page.getByRole("link", { name: /^Forces/ }).click();
  await lab.expectScene("Forces");
  await expect(lab.problem).toBeEmpty();
});

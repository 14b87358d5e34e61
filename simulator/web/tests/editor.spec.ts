// Editing, opening and saving experiments.

import { expect } from "@playwright/test";
import { simulate, test } from "./lab.ts";

const DROP = `format = 1
name = "Drop"

[settings]
height = { value = "2 m", min = 0.5, max = 5 }

[[body]]
name = "ball"
at = [0, "height"]
circle = "10 cm"
`;
const MISSPELT = DROP.replace("circle", "circel");

test("the scene follows an edit, and a mistake shows at its line @both", async ({ lab, page }) => {
  await lab.open("v=1&scene=pendulum");
  await lab.tab("Editor");
  await expect(lab.editor).toHaveValue(/name = "Pendulum"/);
  await lab.editor.fill(DROP);
  await lab.expectScene("Drop");

  await lab.editor.fill(MISSPELT);
  await expect(lab.editor).toHaveAccessibleDescription(/^line 10: .*did you mean `circle`/);
  await expect(page.locator("#lines .wrong")).toHaveText('circel = "10 cm"');
  await lab.button("Go to line").click();
  const caret = await lab.editor.evaluate((area: HTMLTextAreaElement) => area.selectionStart);
  expect(caret).toBe(MISSPELT.indexOf("circel"));
  await lab.tab("Settings");
  await expect(lab.box("Height in m")).toHaveValue("2");
});

test("an edit keeps the settings, unless it gives one a new default", async ({ lab }) => {
  await lab.open("v=1&scene=pendulum&set.length=3&set.mass=7");
  await lab.tab("Editor");
  await lab.editor.fill((await lab.editor.inputValue()).replace('"1 kg"', '"2 kg"'));
  await lab.tab("Settings");
  await expect(lab.box("Mass in kg")).toHaveValue("2");
  await expect(lab.box("Length in m")).toHaveValue("3");
});

test("an edit survives a reload, Back and a new visit, mistakes and all", async ({ lab, page }) => {
  await lab.open();
  await page.getByRole("link", { name: "New experiment" }).click();
  await lab.expectScene("My experiment");
  await lab.editor.fill(DROP);
  await lab.expectScene("Drop");
  await lab.editor.fill(MISSPELT);
  await page.reload();
  await lab.expectScene("Drop");
  await expect(lab.editor).toHaveValue(MISSPELT);

  await page.getByRole("link", { name: "Gallery" }).click();
  await page.goBack();
  await expect(lab.editor).toHaveValue(MISSPELT);

  await page.goto("about:blank");
  await lab.open();
  await lab.button("Continue your last edit").click();
  await expect(lab.editor).toHaveValue(MISSPELT);
});

test("a file is picked, dropped and saved, and Back returns", async ({ lab, page }) => {
  await lab.open();
  await lab.pick("drop.txt", Buffer.from(`\ufeff${DROP.replaceAll("\n", "\r\n")}`, "utf16le"));
  await lab.expectScene("Drop");
  await lab.drop("fall.toml", DROP.replace("Drop", "Fall"));
  await lab.expectScene("Fall");
  await page.goBack();
  await lab.expectScene("Drop");

  const saved = await lab.download("Save", "Editor");
  expect([saved.name, saved.text]).toEqual(["drop.toml", DROP]);
  expect(simulate("--replay", (await lab.download("Recording")).path)).toContain("drop:");
});

test("a broken file gives its cause, and the scene stays", async ({ lab }) => {
  await lab.open("v=1&scene=cradle");
  for (const [name, contents, cause] of [
    ["photo.png", Buffer.from([0x89, 0x50, 0, 0]), "not text"],
    ["long.toml", `${DROP}#${"-".repeat(64 << 10)}`, "limit of 64 KiB"],
    ["long.txt", "#".repeat((16 << 20) + 1), "limit of 16 MiB"],
    ["run.txt", "format 2\nscene boxes\nat 3 jump\nticks 9", "line 3"],
    ["slip.toml", MISSPELT, "slip.toml has a mistake"],
  ] as const) {
    await lab.pick(name, contents);
    await expect(lab.problem).toContainText(cause);
  }
  await expect(lab.editor).toHaveAccessibleDescription(/^line 10/);
  await lab.expectScene("Cradle");
  await lab.editor.fill(DROP);
  await lab.expectScene("Drop");
});

test("markup in a file or a link stays text", async ({ lab, page }) => {
  const markup = "<b id=bold>x</b>";
  const words = `name = "a ${markup}"\nsummary = "${markup}"\nhelp = "${markup}"`;
  const file = DROP.replace('name = "Drop"', words).replace("5 }", `5, help = "${markup}" }`);
  await lab.open();
  await lab.drop("markup.toml", file);
  await lab.expectScene(`a ${markup}`);
  await page.reload();
  await lab.expectScene(`a ${markup}`);
  for (const place of ["#summary", "#scene-help", "#fields", "#lines"]) {
    await expect(page.locator(place)).toContainText(markup);
  }
  await expect(page.locator("#bold")).toHaveCount(0);
});

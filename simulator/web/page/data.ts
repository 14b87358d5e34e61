// The latest measurements, and all that can be downloaded of a run.

import { strToU8, zipSync } from "fflate";
import { element, make, onClick, setText } from "./dom.ts";
import { download } from "./download.ts";
import { type Engine, refusalOf } from "./engine.ts";
import { warn } from "./notices.ts";

/** Numbers that change faster than this cannot be read. */
const REFRESH_MS = 250;

export class DataPanel {
  private readonly table = element("measurements");
  private values: HTMLElement[] = [];
  private columns = "";
  private refreshedAt = 0;

  constructor(private readonly engine: Engine) {
    const offer = (id: string, save: () => void) =>
      onClick(id, () => {
        const refusal = refusalOf(save);
        if (refusal) warn(`Nothing was downloaded: ${refusal.message}.`);
      });
    offer("save-table", () => this.saveTable());
    offer("save-runs", () => this.saveRuns());
    offer("save-picture", () => this.savePicture());
    offer("save-recording", () => download(this.named("-recording.txt"), engine.get("recording")));
  }

  refresh(nowMs: number): void {
    if (nowMs - this.refreshedAt < REFRESH_MS || this.table.closest("[hidden]")) return;
    this.refreshedAt = nowMs;
    const rows = this.engine.get("measurements");
    const columns = rows.map(({ name }) => name).join();
    // The rows stay the same elements, so that a screen reader keeps its place.
    if (columns !== this.columns) {
      this.columns = columns;
      this.values = [];
      this.table.replaceChildren(...rows.map(({ name, unit }) => this.makeRow(name, unit)));
    }
    for (const [index, cell] of this.values.entries()) setText(cell, rows[index]?.value ?? "");
  }

  private makeRow(name: string, unit: string): HTMLElement {
    const value = make("td", { class: "number" });
    this.values.push(value);
    return make("tr", {}, make("th", { scope: "row" }, name), value, make("td", {}, unit));
  }

  private saveTable(): void {
    const [table] = this.engine.get("thisRun");
    download(table.name, table.text);
  }

  private saveRuns(): void {
    const files = this.engine.get("allRuns").map(({ name, text }) => [name, strToU8(text)]);
    download("tumblebox-data.zip", new Uint8Array(zipSync(Object.fromEntries(files))));
  }

  private savePicture(): void {
    const [canvas, name] = [make("canvas"), this.named(".png")];
    this.engine.paint(canvas, this.engine.get("picture"));
    canvas.toBlob((png) => (png ? download(name, png) : warn("The browser made no picture.")));
  }

  private named(ending: string): string {
    return this.engine.get("setup").name + ending;
  }
}

// Which view is showing, and how an address or a file leads to one.

import { Address, type Place } from "./address.ts";
import { onClick } from "./dom.ts";
import { type Engine, refusalOf } from "./engine.ts";
import { acceptFiles } from "./files.ts";
import { Gallery } from "./gallery.ts";
import { lastEdit } from "./last-edit.ts";
import { clearNotice, warn } from "./notices.ts";
import type { Catalog, Opened } from "./protocol.ts";
import { selectTab } from "./tabs.ts";
import { Workbench } from "./workbench.ts";

const TITLE = document.title;

export class Site {
  private readonly address = new Address((place) => this.arrive(place));
  private readonly catalog: Catalog;
  private readonly gallery: Gallery;
  private readonly workbench: Workbench;

  constructor(private readonly engine: Engine) {
    this.catalog = engine.get("catalog");
    this.gallery = new Gallery(engine, this.catalog);
    this.workbench = new Workbench(engine, this.address);
    acceptFiles(this.catalog.maxFileBytes, (name, bytes) => this.openFile(name, bytes));
    onClick("new-experiment", () => selectTab("editor-tab"));
    onClick("last-edit", () => this.go({ link: this.catalog.starter, draft: lastEdit() }));
  }

  start(): void {
    this.arrive(this.address.place);
  }

  private go(place: Place): void {
    this.address.push(place);
    this.arrive(place);
  }

  private arrive({ link, draft }: Place): void {
    clearNotice();
    this.showView(link === "" ? "gallery" : "workbench");
    if (link === "") return;
    const refusal = refusalOf(() => this.engine.do({ follow: link }));
    if (refusal) {
      this.showView("gallery");
      warn(`This link cannot be opened: ${refusal.message}.`);
      return;
    }
    this.workbench.adopt();
    if (draft === null) this.workbench.refresh();
    else this.workbench.edit(draft);
  }

  private showView(view: "gallery" | "workbench"): void {
    document.title = TITLE;
    this.gallery.setVisible(view === "gallery");
    this.workbench.setVisible(view === "workbench");
    if (view === "workbench") scrollTo(0, 0);
  }

  private openFile(name: string, bytes: Uint8Array): void {
    const refusal = refusalOf(() => this.showFile(name, this.engine.get("open", name, bytes)));
    if (refusal) warn(`Could not open ${name}: ${refusal.message}.`);
  }

  /** Each file gets an entry of its own in the history, so Back returns to what it replaced. */
  private showFile(name: string, file: Opened): void {
    const { workbench } = this;
    switch (file.kind) {
      case "experiment":
        selectTab("editor-tab");
        this.go({ link: file.link, draft: null });
        break;
      case "draft": {
        const link = workbench.isVisible ? workbench.place.link : this.catalog.starter;
        this.go({ link, draft: file.text });
        warn(`${name} has a mistake, so it is not running yet. The editor shows it.`);
        break;
      }
      case "recording":
        clearNotice();
        this.showView("workbench");
        workbench.adopt();
        this.address.push(workbench.place);
        break;
    }
  }
}

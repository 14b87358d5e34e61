// A card for every scene, with a picture that the scene draws itself.

import { element, find, make } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { lastEdit } from "./last-edit.ts";
import type { Card, Catalog } from "./protocol.ts";

export class Gallery {
  private readonly root = element("gallery");
  private readonly undrawn: { name: string; image: HTMLImageElement }[] = [];
  private readonly canvas = make("canvas");

  constructor(
    private readonly engine: Engine,
    catalog: Catalog,
  ) {
    for (const card of catalog.cards) element(card.group).append(this.makeCard(card));
    for (const id of ["new-experiment", "start-experiment"]) {
      find(id, HTMLAnchorElement).href = `#${catalog.starter}`;
    }
  }

  setVisible(visible: boolean): void {
    this.root.hidden = !visible;
    element("last-edit").hidden = lastEdit() === null;
    if (visible) element("gallery-title").focus({ preventScroll: true });
    this.drawPictures();
  }

  private makeCard({ name, title, summary, link }: Card): HTMLElement {
    const image = make("img", { alt: "" });
    this.undrawn.push({ name, image });
    const words = [make("h3", {}, title), make("p", {}, summary)];
    return make("li", {}, make("a", { class: "card", href: `#${link}` }, image, ...words));
  }

  /** One at a time, so that the page answers meanwhile. */
  private drawPictures(): void {
    const next = this.root.hidden ? undefined : this.undrawn.shift();
    if (next) {
      this.engine.paint(this.canvas, this.engine.get("thumbnail", next.name));
      // Browsers shrink an image more smoothly than they do a canvas.
      next.image.src = this.canvas.toDataURL();
      setTimeout(() => this.drawPictures());
    }
    this.root.setAttribute("aria-busy", String(this.undrawn.length > 0));
  }
}

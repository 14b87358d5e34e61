// The text of an experiment. The scene follows as it is typed, and a mistake is marked at its line.

import { element, find, make, onClick, setText } from "./dom.ts";
import { download } from "./download.ts";
import { type Engine, type Refusal, refusalOf } from "./engine.ts";
import { keepLastEdit } from "./last-edit.ts";

/** How long typing must rest before the text is tried. */
const PAUSE_MS = 300;
/** More lines than this are not numbered, since each costs an element. */
const MOST_NUMBERED_LINES = 10_000;

export class Editor {
  private readonly area = find("source", HTMLTextAreaElement);
  /** An unseen copy of the text under the real one, which carries the line numbers and the mark. */
  private readonly lines = element("lines");
  private readonly verdict = element("verdict");
  private mistake: Refusal | null = null;
  private timer = 0;

  constructor(
    private readonly engine: Engine,
    private readonly onChange: () => void,
  ) {
    this.area.addEventListener("input", () => {
      keepLastEdit(this.area.value);
      this.copyLines();
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.run(), PAUSE_MS);
      onChange();
    });
    onClick("go-to-line", () => this.goToMistake());
    onClick("save-source", () => download(`${engine.get("setup").name}.toml`, this.area.value));
  }

  /** Null if there is nothing to edit. */
  get text(): string | null {
    return element("editing").hidden ? null : this.area.value;
  }

  load(text: string | null): void {
    clearTimeout(this.timer);
    element("editing").hidden = text === null;
    element("not-editable").hidden = text !== null;
    this.area.value = text ?? "";
    this.judge(null);
  }

  /** A text with a mistake leaves the scene running as it was. */
  run(): void {
    // The module takes only well-formed text, which a round trip through UTF-8 makes it.
    const text = new TextDecoder().decode(new TextEncoder().encode(this.area.value));
    this.judge(refusalOf(() => this.engine.do({ edit: text })));
    this.onChange();
  }

  goToMistake(): void {
    const lines = this.area.value.split("\n");
    const index = Math.min(this.mistake?.line ?? 1, lines.length) - 1;
    const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, start);
    this.lines.children[index]?.scrollIntoView({ block: "center" });
  }

  private judge(mistake: Refusal | null): void {
    this.mistake = mistake;
    setText(this.verdict, mistake ? mistake.message : "No mistakes. This is what is running.");
    element("editing").classList.toggle("mistaken", mistake !== null);
    element("go-to-line").hidden = !mistake?.line;
    this.area.setAttribute("aria-invalid", String(mistake !== null));
    this.copyLines();
  }

  private copyLines(): void {
    const lines = this.area.value.split("\n");
    const blocks = lines.length > MOST_NUMBERED_LINES ? [this.area.value] : lines;
    this.lines.replaceChildren(...blocks.map((line) => make("div", {}, make("span", {}, line))));
    if (this.mistake?.line) this.lines.children[this.mistake.line - 1]?.classList.add("wrong");
  }
}

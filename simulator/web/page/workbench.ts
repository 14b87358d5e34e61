// The view of one scene: its stage, its controls and its panel, kept in step with the engine.

import { type Address, type Place, urlOf } from "./address.ts";
import { Controls } from "./controls.ts";
import { DataPanel } from "./data.ts";
import { element, onClick, setPressed } from "./dom.ts";
import { Editor } from "./editor.ts";
import type { Engine } from "./engine.ts";
import { showHelp } from "./help.ts";
import { remark, tell, warn } from "./notices.ts";
import type { Setup } from "./protocol.ts";
import { SettingsForm } from "./settings.ts";
import { Stage } from "./stage.ts";
import { selectTab } from "./tabs.ts";
import { Tilt } from "./tilt.ts";
import { Transport } from "./transport.ts";

/** The engine drops time beyond a tenth of this, and counts microseconds in 32 bits. */
const LONGEST_FRAME_MS = 1000;

export class Workbench {
  private readonly root = element("workbench");
  private readonly stage: Stage;
  private readonly tilt: Tilt;
  private readonly controls: Controls;
  private readonly transport: Transport;
  private readonly settings: SettingsForm;
  private readonly editor: Editor;
  private readonly data: DataPanel;
  private setup: Setup;
  /** Null after a time in which the scene could not be seen. */
  private lastFrameMs: number | null = null;

  constructor(
    private readonly engine: Engine,
    private readonly address: Address,
  ) {
    this.setup = engine.get("setup");
    this.stage = new Stage(engine);
    this.tilt = new Tilt(engine);
    this.controls = new Controls(engine, this.stage.canvas, this.tilt);
    this.transport = new Transport(engine);
    this.settings = new SettingsForm(engine, () => this.refresh());
    this.editor = new Editor(engine, () => this.refresh());
    this.data = new DataPanel(engine);

    onClick("board", () => {
      engine.do({ board: !this.setup.board });
      this.refresh();
    });
    onClick("copy-link", () => void this.copyLink());
    document.addEventListener("visibilitychange", () => this.rest());
    requestAnimationFrame(this.frame);
  }

  get isVisible(): boolean {
    return !this.root.hidden;
  }

  get place(): Place {
    const { link, source } = this.setup;
    return { link, draft: this.editor.text === source ? null : this.editor.text };
  }

  setVisible(visible: boolean): void {
    this.root.hidden = !visible;
    this.editor.load(null);
    this.rest();
    this.tilt.level();
    this.stage.fit();
  }

  /** Shows a scene that the engine has just started. */
  adopt(): void {
    this.show(this.engine.get("setup"));
    this.editor.load(this.setup.source);
    this.stage.canvas.focus({ preventScroll: true });
  }

  /** Puts text in the editor, and runs it if it has no mistake. */
  edit(text: string): void {
    selectTab("editor-tab");
    this.editor.load(text);
    this.editor.run();
    if (this.place.draft !== null) this.editor.goToMistake();
  }

  /** Follows a change within the same entry of the history. */
  refresh(): void {
    this.show(this.engine.get("setup"));
    this.address.replace(this.place);
  }

  private show(setup: Setup): void {
    this.setup = setup;
    document.title = `${setup.title} · Tumblebox`;
    element("title").textContent = setup.title;
    element("summary").textContent = setup.summary;
    this.stage.canvas.setAttribute("aria-label", `${setup.title}. ${setup.summary}`);
    setPressed(element("board"), setup.board);
    this.stage.setBoard(setup.board);
    this.settings.show(setup);
    showHelp(setup);
  }

  private readonly frame = (nowMs: number): void => {
    if (this.isVisible && !document.hidden) this.advance(nowMs);
    // Asked for last, so that a fault is not met again sixty times a second.
    requestAnimationFrame(this.frame);
  };

  private advance(nowMs: number): void {
    const elapsedMs = Math.min(nowMs - (this.lastFrameMs ?? nowMs), LONGEST_FRAME_MS);
    this.lastFrameMs = nowMs;
    this.tilt.advance(elapsedMs);
    const frame = this.engine.get("frame", Math.max(0, Math.round(1000 * elapsedMs)));
    if (frame.width !== null) this.stage.paint(frame.width);
    if (frame.hasNewSetup) this.followApp();
    if (frame.notices.length > 0) tell(frame.notices.join(" "));
    this.transport.show(frame);
    this.data.refresh(nowMs);
  }

  /** The app's own menu, or a recording, has changed a setting or gone to another scene. */
  private followApp(): void {
    const { name, source } = this.engine.get("setup");
    if (name === this.setup.name && source === this.setup.source) {
      this.refresh();
    } else {
      this.adopt();
      this.address.push(this.place);
    }
  }

  private rest(): void {
    this.lastFrameMs = null;
    this.controls.releaseAll();
  }

  private async copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(urlOf(this.setup.link));
    } catch {
      return warn("The browser would not copy the link. Copy it from the address bar instead.");
    }
    const isLocal = location.protocol === "file:";
    const advice = "It names a file on this computer, so others need only the part from # on.";
    remark(`The link to this set-up is copied. ${isLocal ? advice : ""}`.trim());
  }
}

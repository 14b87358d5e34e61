// Pause, single step, slow motion and restart, and the progress of a replay.

import { element, find, onClick, setPressed, setText } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Frame } from "./protocol.ts";

export class Transport {
  private readonly pause = element("pause");
  private readonly pauseLabel = element("pause-label");
  private readonly slow = element("slow");
  private readonly replay = element("replay");
  private readonly progress = find("progress", HTMLProgressElement);
  private readonly settings = find("settings-form", HTMLFieldSetElement);

  constructor(private readonly engine: Engine) {
    onClick("pause", () => engine.do({ pause: !this.now().paused }));
    onClick("slow", () => engine.do({ slow: !this.now().slow }));
    onClick("step", () => engine.do("step"));
    onClick("restart", () => engine.do("restart"));
    onClick("take-over", () => {
      engine.do("takeOver");
      element("screen").focus();
    });
  }

  show({ progress }: Frame): void {
    const { paused, slow } = this.now();
    setText(this.pauseLabel, paused ? "Play" : "Pause");
    this.pause.classList.toggle("paused", paused);
    setPressed(this.slow, slow);
    this.replay.toggleAttribute("hidden", progress === null);
    this.settings.toggleAttribute("disabled", progress !== null);
    if (progress !== null) this.progress.value = progress;
  }

  private now() {
    return this.engine.get("clock");
  }
}

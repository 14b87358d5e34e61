// The keyboard, the mouse, fingers and the four buttons, as the app's input.

import type { Engine } from "./engine.ts";
import { appKeyOf, characterOf } from "./keymap.ts";
import type { Pair } from "./protocol.ts";
import type { Tilt } from "./tilt.ts";

/** How far a wheel or a touchpad scrolls for one notch, in pixels. */
const NOTCH_PIXELS = 50;
const SWINGS: Record<string, number> = { Comma: -1, Period: 1 };
const MOUSE = { left: 0, right: 2 };

export class Controls {
  /** The app's keys that are down, by what holds each: a key's place, or a pointer's number. */
  private readonly held = new Map<string | number, string>();
  private pointer: { id: number; at: Pair } | null = null;
  private tiltingPointer: number | null = null;
  private scrolled = 0;

  constructor(
    private readonly engine: Engine,
    private readonly canvas: HTMLCanvasElement,
    private readonly tilt: Tilt,
  ) {
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("keyup", ({ code }) => {
      if (code in SWINGS) tilt.swing = 0;
      this.release(code);
    });
    addEventListener("blur", () => this.releaseAll());
    addEventListener("pointerup", ({ pointerId }) => this.release(pointerId));
    addEventListener("pointercancel", ({ pointerId }) => this.release(pointerId));

    canvas.addEventListener("pointerdown", (event) => this.pointerDown(event));
    canvas.addEventListener("pointermove", (event) => this.pointerMove(event));
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    // A long press is a held button, and the right button tilts.
    canvas.parentElement?.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) this.wire(button);
  }

  releaseAll(): void {
    this.held.clear();
    this.pointer = this.tiltingPointer = null;
    this.tilt.swing = 0;
    this.report();
  }

  private wire(button: HTMLElement): void {
    const key = button.dataset.key ?? "";
    button.addEventListener("pointerdown", ({ pointerId }) => this.press(pointerId, key));
    button.addEventListener("click", ({ detail }) => {
      // A click that no pointer made comes from the keyboard or a screen reader.
      if (detail > 0) return;
      this.press("click", key);
      this.release("click");
    });
  }

  private keyDown(event: KeyboardEvent): void {
    if (!isForScene(event, this.canvas)) return;
    const { code } = event;
    const [character, key] = [characterOf(event), appKeyOf(event)];
    const shortcut = document.querySelector<HTMLElement>(`[data-shortcut="${CSS.escape(code)}"]`);
    // A key that went down as a button types nothing, even if it has just opened the adjuster.
    const isTyped = !this.held.has(code) && character && this.engine.get("type", character);
    if (isTyped) {
      // The app has taken it.
    } else if (key) {
      if (!event.repeat) this.press(code, key);
    } else if (shortcut) {
      if (!event.repeat || "repeats" in shortcut.dataset) shortcut.click();
    } else if (code in SWINGS) {
      this.tilt.swing = SWINGS[code] ?? 0;
    } else if (code === "Digit0") {
      this.tilt.level();
    } else {
      return;
    }
    event.preventDefault();
  }

  private pointerDown(event: PointerEvent): void {
    if (event.button === MOUSE.right) this.tiltingPointer = event.pointerId;
    else if (event.button === MOUSE.left) this.pointer ??= { id: event.pointerId, at: [0, 0] };
    this.canvas.setPointerCapture(event.pointerId);
    this.pointerMove(event);
  }

  private pointerMove({ pointerId, clientX, clientY }: PointerEvent): void {
    const { canvas } = this;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    if (pointerId === this.tiltingPointer) this.tilt.pointDown(x - width / 2, y - height / 2);
    if (pointerId === this.pointer?.id && width > 0) {
      const scale = canvas.width / width;
      this.pointer.at = [Math.floor(x * scale), Math.floor(y * scale)];
      this.report();
    }
  }

  private wheel(event: WheelEvent): void {
    if (event.ctrlKey) return;
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    this.scrolled -= isInPixels ? event.deltaY : Math.sign(event.deltaY) * NOTCH_PIXELS;
    const notch = Math.abs(this.scrolled) >= NOTCH_PIXELS ? Math.sign(this.scrolled) : 0;
    if (notch !== 0) this.scrolled = 0;
    if (this.engine.get("scroll", notch)) event.preventDefault();
  }

  private press(holder: string | number, key: string): void {
    this.held.set(holder, key);
    this.report();
  }

  private release(holder: string | number): void {
    this.held.delete(holder);
    if (holder === this.pointer?.id) this.pointer = null;
    if (holder === this.tiltingPointer) this.tiltingPointer = null;
    this.report();
  }

  private report(): void {
    this.engine.do({ hold: [[...this.held.values()], this.pointer?.at ?? null] });
  }
}

/** The scene has the keyboard unless the focus is on something that has its own use for the key. */
function isForScene(event: KeyboardEvent, canvas: HTMLElement): boolean {
  const { target, code, ctrlKey, altKey, metaKey } = event;
  if (ctrlKey || altKey || metaKey || canvas.offsetParent === null) return false;
  if (!(target instanceof HTMLElement) || target.closest("#panel")) return false;
  const presses = code === "Space" || code.endsWith("Enter");
  return !(presses && target.closest("button, a"));
}

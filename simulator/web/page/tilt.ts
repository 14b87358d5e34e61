// Which way the device is held: from its motion sensor, or made up with the keys or the mouse.

import { element, setPressed } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { remark, warn } from "./notices.ts";

/** In m/s². */
const STANDARD_GRAVITY = 9.80665;
/** The most that a reading can hold, in g. */
const FULL_SCALE = 32;
/** How fast a key swings gravity: a quarter turn in a second, in radians for each millisecond. */
const SWING_RATE = Math.PI / 2 / 1000;
const SENSOR_PATIENCE_MS = 2000;
/** Apple's devices report the pull of gravity, where the standard has the push against it. */
const SENSOR_SIGN = /iPhone|iPad|Macintosh/.test(navigator.userAgent) ? -1 : 1;

export class Tilt {
  /** -1 or 1 while a key swings gravity to the left or the right. */
  swing = 0;
  /** In radians from the bottom of the screen towards its right. */
  private down = 0;
  private readonly button = element("tilt");
  private isSensing = false;
  private silenceTimer = 0;

  constructor(private readonly engine: Engine) {
    this.button.hidden = navigator.maxTouchPoints === 0;
    this.button.addEventListener("click", () => (this.isSensing ? this.stop() : this.start()));
  }

  advance(elapsedMs: number): void {
    if (this.swing !== 0) this.turnTo(this.down + this.swing * SWING_RATE * elapsedMs);
  }

  /** Takes a way across the screen, to the right and downwards. */
  pointDown(x: number, y: number): void {
    this.turnTo(Math.atan2(x, y));
  }

  level(): void {
    this.down = 0;
    this.engine.do({ tilt: null });
  }

  private turnTo(down: number): void {
    this.down = down;
    this.report(-Math.sin(down), Math.cos(down));
  }

  private async start(): Promise<void> {
    if (!(await isAllowed())) {
      return warn("Tilting is not allowed. Allow motion sensors for this page, and try again.");
    }
    this.setSensing(true);
    addEventListener("devicemotion", this.sense);
    remark("Turn or shake the device. It moves the scenes that follow tilt.");
    this.silenceTimer = window.setTimeout(() => {
      this.stop();
      warn("No motion sensor answers. Tilting needs one, and a page that is served over HTTPS.");
    }, SENSOR_PATIENCE_MS);
  }

  private stop(): void {
    removeEventListener("devicemotion", this.sense);
    clearTimeout(this.silenceTimer);
    this.setSensing(false);
    this.level();
  }

  private setSensing(isSensing: boolean): void {
    this.isSensing = isSensing;
    setPressed(this.button, isSensing);
  }

  private readonly sense = ({ accelerationIncludingGravity: reading }: DeviceMotionEvent) => {
    if (reading?.x == null || reading.y == null) return;
    clearTimeout(this.silenceTimer);
    const inG = SENSOR_SIGN / STANDARD_GRAVITY;
    const [x, y] = [reading.x * inG, reading.y * inG];
    // The sensor's axes are the case's, and stay put when the page turns to landscape.
    const turn = ((screen.orientation?.angle ?? 0) * Math.PI) / 180;
    const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
    this.report(x * cos - y * sin, x * sin + y * cos);
  };

  /** In g, to the right of the picture and to its top. */
  private report(x: number, y: number): void {
    const milliG = (g: number) => Math.round(1000 * Math.max(-FULL_SCALE, Math.min(g, FULL_SCALE)));
    this.engine.do({ tilt: [milliG(x), milliG(y)] });
  }
}

/** Some browsers ask the user first. */
async function isAllowed(): Promise<boolean> {
  const motion = window.DeviceMotionEvent as { requestPermission?(): Promise<string> } | undefined;
  const answer = await motion?.requestPermission?.().catch(() => "denied");
  return answer !== "denied";
}

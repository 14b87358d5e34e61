// The scene's canvas: how many pixels it has, and how large it is shown.

import { element, find } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Pair } from "./protocol.ts";

/** The app's type and lines grow by a pixel for each of these along the screen's shorter side. */
const DESIGN_SIDE = 240;
const LEAST_SCALE = 3;
/** Drawing takes time for each pixel, so past this many the browser magnifies instead. */
const MOST_PIXELS = 1_600_000;
const LONGEST_SIDE = 2048;
/** Of width to height. */
const SHAPES = { tallest: 3 / 4, widest: 16 / 9 };
/** Magnified more than this, hard edges look better than smoothed ones. */
const MOST_SMOOTHED = 1.4;

export class Stage {
  readonly canvas = find("screen", HTMLCanvasElement);
  private readonly root = element("stage");
  private readonly device = element("device");
  private isBoard = false;

  constructor(private readonly engine: Engine) {
    new ResizeObserver(() => this.fit()).observe(this.root);
  }

  /** Tells the engine which screen suits the window now. A run keeps the one it began with. */
  fit(): void {
    if (this.root.clientHeight === 0) return;
    this.device.classList.remove("board");
    this.engine.do({ fit: screenFor(this.room()) });
    this.setBoard(this.isBoard);
  }

  setBoard(isBoard: boolean): void {
    this.isBoard = isBoard;
    this.device.classList.toggle("board", isBoard);
    this.magnify();
  }

  paint(width: number): void {
    const before = [this.canvas.width, this.canvas.height];
    this.engine.paint(this.canvas, width);
    if (before[0] !== this.canvas.width || before[1] !== this.canvas.height) this.magnify();
  }

  private magnify(): void {
    const { width, height, style } = this.canvas;
    const room = this.room();
    const fitting = Math.min(room[0] / width, room[1] / height);
    // The board's pixels are large enough to see, and must all come out the same size.
    const scale = this.isBoard && fitting >= 1 ? Math.floor(fitting) : fitting;
    style.width = `${(width * scale) / devicePixelRatio}px`;
    style.height = `${(height * scale) / devicePixelRatio}px`;
    style.imageRendering = scale > MOST_SMOOTHED ? "pixelated" : "auto";
  }

  /** What the buttons and the board's rim leave for the canvas, in the display's own pixels. */
  private room(): Pair {
    const { root, device, canvas } = this;
    // Made larger than any button, so that it alone decides the size of its row and column.
    Object.assign(canvas.style, { width: `${LONGEST_SIDE}px`, height: `${LONGEST_SIDE}px` });
    const left = (whole: number, taken: number) =>
      Math.max(1, whole - (taken - LONGEST_SIDE)) * devicePixelRatio;
    return [
      left(root.clientWidth, device.offsetWidth),
      left(root.clientHeight, device.offsetHeight),
    ];
  }
}

/** A screen of the room's shape, with at least as many pixels if that is affordable. */
function screenFor([width, height]: Pair): Pair {
  const shape = Math.min(Math.max(width / height, SHAPES.tallest), SHAPES.widest);
  const stretch = Math.max(shape, 1 / shape);
  const wanted = Math.ceil(Math.min(width, height) / DESIGN_SIDE);
  const affordable = Math.floor(Math.sqrt(MOST_PIXELS / stretch) / DESIGN_SIDE);
  const short = DESIGN_SIDE * Math.max(LEAST_SCALE, Math.min(wanted, affordable));
  const long = Math.round(short * stretch);
  return shape >= 1 ? [long, short] : [short, long];
}

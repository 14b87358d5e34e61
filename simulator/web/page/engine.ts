// The WebAssembly module, behind two typed calls.

import type { Action, Queries, Reply } from "./protocol.ts";

/** See `src/boundary.rs`. */
interface Exports {
  memory: WebAssembly.Memory;
  open_port(): number;
  inbox(port: number, length: number): number;
  answer(port: number, requestLength: number): number;
}

/** The lab would not do something, and has changed nothing. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** The line of an experiment that is at fault. */
    readonly line: number | null,
  ) {
    super(message);
  }
}

/** Runs `work`, and returns its refusal if it meets one. */
export function refusalOf(work: () => void): Refusal | null {
  try {
    work();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export class Engine {
  private readonly port: number;
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder();
  private pixels = { address: 0, length: 0 };

  private constructor(private readonly module: Exports) {
    this.port = module.open_port();
  }

  static async load(code: BufferSource): Promise<Engine> {
    const { instance } = await WebAssembly.instantiate(code);
    return new Engine(instance.exports as unknown as Exports);
  }

  do(action: Action): void {
    this.send({ do: action });
  }

  get<Name extends keyof Queries>(name: Name, ...given: Parameters<Queries[Name]>) {
    const [argument, file] = given as [unknown?, Uint8Array?];
    const query = argument === undefined ? name : { [name]: argument };
    return this.send({ get: query }, file) as ReturnType<Queries[Name]>;
  }

  /** Puts the picture that the last query drew on a canvas, which takes its size. */
  paint(canvas: HTMLCanvasElement, width: number): void {
    const { address, length } = this.pixels;
    const bytes = new Uint8ClampedArray(this.module.memory.buffer, address, length);
    const image = new ImageData(bytes, width);
    if (canvas.width !== image.width || canvas.height !== image.height) {
      canvas.width = image.width;
      canvas.height = image.height;
    }
    canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
  }

  private send(request: object, file: Uint8Array = new Uint8Array()): unknown {
    // Any call may grow the memory, which replaces its buffer. `>>> 0` makes an address unsigned.
    const { module, port } = this;
    const text = this.encoder.encode(JSON.stringify(request));
    const inbox = module.inbox(port, text.length + file.length) >>> 0;
    new Uint8Array(module.memory.buffer, inbox).set(text);
    new Uint8Array(module.memory.buffer, inbox + text.length).set(file);

    const outbox = module.answer(port, text.length) >>> 0;
    const { buffer } = module.memory;
    const [start, size, address = 0, length = 0] = new Uint32Array(buffer, outbox, 4);
    this.pixels = { address, length };
    const reply: Reply = JSON.parse(this.decoder.decode(new Uint8Array(buffer, start, size)));
    if ("refusal" in reply) throw new Refusal(reply.refusal, reply.line);
    return reply.value;
  }
}

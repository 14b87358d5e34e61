// Unpacks the WebAssembly module that the page carries, and starts the lab on it.

import { gunzipSync } from "fflate";
import { element } from "./dom.ts";
import { Engine } from "./engine.ts";
import { warn } from "./notices.ts";
import { Site } from "./site.ts";

function reportFault(cause: unknown): void {
  warn(`The lab has stopped (${cause}). Reload the page: your set-up and your edits are kept.`);
}

async function start(): Promise<void> {
  const packed = Uint8Array.from(atob(element("module").textContent), (it) => it.charCodeAt(0));
  const engine = await Engine.load(new Uint8Array(gunzipSync(packed)));
  addEventListener("error", ({ error }) => error && reportFault(error));
  addEventListener("unhandledrejection", ({ reason }) => reportFault(reason));
  new Site(engine).start();
}

start().catch((cause: unknown) => {
  warn(`The lab could not start (${cause}). It needs a recent browser, with WebAssembly.`);
});

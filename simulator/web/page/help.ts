// The scene's help and keys, as text.

import { element, make } from "./dom.ts";
import type { Setup } from "./protocol.ts";

export function showHelp({ help, keys }: Setup): void {
  const blocks = help.map(({ text, isHeading }) => make(isHeading ? "h2" : "p", {}, text));
  element("scene-help").replaceChildren(...blocks);
  const entries = keys.map(([key, effect]) =>
    make("div", {}, make("dt", {}, key), make("dd", {}, effect)),
  );
  element("scene-keys").replaceChildren(...entries);
  element("hints").replaceChildren(...entries.map((entry) => entry.cloneNode(true)));
}

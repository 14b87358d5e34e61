// Files that are picked or dropped on the page.

import { find } from "./dom.ts";
import { warn } from "./notices.ts";

/** Reads one byte past `maxBytes`, which is enough for `open` to refuse a file that is too long. */
export function acceptFiles(maxBytes: number, open: (name: string, bytes: Uint8Array) => void) {
  async function take(files: File[]): Promise<void> {
    const [file] = files;
    if (!file) return;
    if (files.length > 1) return warn("Open one file at a time.");
    const start = file.slice(0, maxBytes + 1);
    const bytes = await start.arrayBuffer().catch(() => null);
    if (bytes) open(file.name, new Uint8Array(bytes));
    else warn(`Could not open ${file.name}: it is a folder, or cannot be read.`);
  }

  const picker = find("picker", HTMLInputElement);
  picker.addEventListener("change", () => {
    void take([...(picker.files ?? [])]);
    // Otherwise the same file could not be picked twice running.
    picker.value = "";
  });
  for (const button of document.querySelectorAll("[data-opens-file]")) {
    button.addEventListener("click", () => picker.click());
  }

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void take([...event.dataTransfer.files]);
    });
  }
}

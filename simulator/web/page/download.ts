// Handing a file to the user.

import { make } from "./dom.ts";

/** Some browsers read the file only once the user has said where it goes. */
const KEPT_MS = 60_000;

export function download(name: string, contents: BlobPart): void {
  // With any more specific type, some browsers add an ending of their own to the name.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

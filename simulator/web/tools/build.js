// Usage: node tools/build.js MODULE.wasm PAGE.html
//
// Puts the module, the script and the styles into one HTML file.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const BROWSERS = ["chrome111", "firefox121", "safari16.4"];

/** @param {string} name */
const source = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** @param {string} entry */
function bundle(entry) {
  const options = { bundle: true, minify: true, target: BROWSERS };
  const { outputFiles } = buildSync({ ...options, entryPoints: [source(entry)], write: false });
  return outputFiles.map((file) => file.text).join("");
}

/** @param {string} text */
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const [modulePath, pagePath] = process.argv.slice(2);
if (!modulePath || !pagePath) throw new Error("usage: build.js MODULE.wasm PAGE.html");

const licence = readFileSync(source("node_modules/fflate/LICENSE"), "utf8");
const script = `/* Includes fflate.\n${licence.replaceAll("\r", "")}*/\n${bundle("page/main.ts")}`;
const style = bundle("page/style/index.css");

/** @type {Record<string, string>} */
const parts = {
  // The browser itself then refuses any request, and any script but this one.
  policy: [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  icon: `data:image/svg+xml;base64,${readFileSync(source("page/icon.svg"), "base64")}`,
  module: gzipSync(readFileSync(modulePath), { level: 9 }).toString("base64"),
  script: `<script>${script}</script>`,
  style: `<style>${style}</style>`,
};

const template = readFileSync(source("page/index.html"), "utf8");
const page = template.replace(/(?:<!-- )?\{\{(\w+)\}\}(?: -->)?/g, (slot, name) => {
  const part = parts[name];
  if (part === undefined) throw new Error(`nothing goes in ${slot}`);
  return part;
});

mkdirSync(dirname(pagePath), { recursive: true });
writeFileSync(`${pagePath}.part`, page);
renameSync(`${pagePath}.part`, pagePath);

// Usage: node tools/serve.js PAGE.html [PORT]
//
// Serves one page to this computer alone, and prints its address.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const USUAL_PORT = 8000;
const ANY_FREE_PORT = 0;

const [pagePath, givenPort] = process.argv.slice(2);
if (!pagePath) throw new Error("usage: serve.js PAGE.html [PORT]");

const server = createServer((request, response) => {
  if (request.url?.split("?")[0] !== "/") {
    response.writeHead(404).end();
    return;
  }
  // Read each time, so that a reload shows a new build.
  response.writeHead(200, { "content-type": "text/html", "cache-control": "no-store" });
  response.end(readFileSync(pagePath));
});

server.on("listening", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The lab is at http://localhost:${port}/ until you press Ctrl-C.`);
});
server.once("error", (error) => {
  if (givenPort === undefined) {
    server.listen(ANY_FREE_PORT, "127.0.0.1");
  } else {
    console.error(`error: cannot serve on port ${givenPort}: ${error.message}`);
    process.exitCode = 1;
  }
});
server.listen(Number(givenPort ?? USUAL_PORT), "127.0.0.1");

// Serves the page and its bundle to this machine only.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { root } from "./shell.js";

/** The site is these files. Nothing else in the checkout is anyone's business. */
const SITE = /^\/(index\.html|www\/site\.css|dist\/[\w-]+\.js)$/;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/**
 * @param {number} port a wish: if it is taken, the system picks another
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve(port) {
  const server = createServer(async (request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    const file = path === "/" ? "/index.html" : path;
    const body = SITE.test(file) && (await readFile(join(root, file)).catch(() => false));
    const type = body ? TYPES[extname(file)] : "text/plain";
    response.writeHead(body ? 200 : 404, {
      "content-type": `${type}; charset=utf-8`,
      "cache-control": "no-store",
    });
    response.end(body || "Not found\n");
  });
  /** @param {number} wanted */
  const listen = (wanted) => once(server.listen(wanted, "127.0.0.1"), "listening");
  await listen(port).catch(() => listen(0));

  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, close: () => void server.close() };
}

// Serves a fixed set of files to this machine only.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { SITE_FILES } from "./build/site.js";
import { root } from "./shell.js";

/** The examples that need no build of their own, and what the deck loads. */
const EXAMPLE_FOLDERS = [
  "examples/plain",
  "examples/csp",
  "examples/reveal",
  "node_modules/reveal.js/dist",
];

/** @type {Record<string, string>} */
export const TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

/** @typedef {[path: string, file: string][]} Routes the file for each path of a URL */

/**
 * @param {string} folder
 * @param {string} base the path under which its files appear, with a slash at each end
 * @returns {Routes}
 */
export function routesTo(folder, base) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files.map((file) => [base + file.replaceAll(sep, "/"), join(folder, file)]);
}

/**
 * The site and the examples. Nothing else in the checkout is anyone's business.
 * @returns {Routes}
 */
function checkoutRoutes() {
  /** @type {Routes} */
  const site = SITE_FILES.map((file) => [`/${file}`, join(root, file)]);
  return [
    ...site,
    ...EXAMPLE_FOLDERS.flatMap((folder) => routesTo(join(root, folder), `/${folder}/`)),
  ];
}

/**
 * @param {number} port a wish: if it is taken, the system picks another
 * @param {Routes} routes
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve(port, routes = checkoutRoutes()) {
  const files = new Map(routes);
  const server = createServer(async (request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    const file = files.get(path.endsWith("/") ? `${path}index.html` : path) ?? "";
    const body = await readFile(file).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[body ? extname(file) : ".txt"] ?? "application/octet-stream",
      "cache-control": "no-store",
    });
    response.end(body ?? "Not found\n");
  });
  /** @param {number} wanted */
  const listen = (wanted) => once(server.listen(wanted, "127.0.0.1"), "listening");
  await listen(port).catch(() => listen(0));

  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, close: () => void server.close() };
}

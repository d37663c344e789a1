import { build } from "./build/all.js";
import { serve } from "./server.js";
import { fail, say } from "./shell.js";

const port = Number(process.env.PORT ?? 8192);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  fail(`PORT must be a number from 0 to 65535, not "${process.env.PORT}".`);
}
await build("quick");
const { url } = await serve(port);
say(`compactify is running at ${url} (Ctrl+C stops it)`);

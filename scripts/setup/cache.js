import { homedir } from "node:os";
import { join } from "node:path";

/** Where set-up keeps tools. It lies outside the checkout, so that every clone shares them. */
export const cache =
  process.env.COMPACTIFY_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "compactify");

// A PostgreSQL server, for the tests that record on one.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, output, say, which } from "../shell.js";
import { cache } from "./cache.js";
import { tryConda } from "./conda.js";

/** The oldest that a story may be recorded on. PGlite stands for the newest. */
const OLDEST = 13;
const DEBIAN = "/usr/lib/postgresql";

export const isRoot = process.getuid?.() === 0;
/** A server refuses to run as root, and the user that it then runs as cannot enter root's home. */
const prefix = join(isRoot ? "/var/cache/compactify" : cache, `postgres-${OLDEST}`);

/** @returns {string} the folder that holds `initdb` and `postgres` */
export function setUpPostgres() {
  if (!findPostgres()) tryConda(prefix, `postgresql=${OLDEST}`);
  if (!findPostgres() && isRoot && which("apt-get")) {
    say("Installing postgresql with apt-get");
    attempt("apt-get", "update", "-qq");
    attempt("apt-get", "install", "-qq", "-y", "postgresql");
  }
  return (
    findPostgres() ??
    fail(
      `The tests need PostgreSQL ${OLDEST} or later. POSTGRES can name the folder that holds bin/postgres.`,
      which("apt-get") ? "sudo apt-get install postgresql" : "brew install postgresql",
    )
  );
}

function findPostgres() {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((major) => join(DEBIAN, major)) : [];
  const folders = [process.env.POSTGRES ?? prefix, ...debian].map((folder) => join(folder, "bin"));
  return [...folders, output("pg_config", "--bindir") ?? ""].find((folder) => {
    const version = output(join(folder, "postgres"), "--version");
    return Number(version?.match(/\d+/)?.[0]) >= OLDEST;
  });
}

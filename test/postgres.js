// A throwaway PostgreSQL server, which listens only on a socket in a folder of its own.

import { execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { isRoot, setUpPostgres } from "../scripts/setup/postgres.js";

const NOBODY = 65534;
const SETTINGS = "-F -c listen_addresses= -c max_prepared_transactions=2 -c autovacuum_naptime=1";

export const USER = "owner_of_the_server";
export const PASSWORD = "a-password-to-keep";

export function startPostgres() {
  const bin = setUpPostgres();
  const folder = mkdtempSync(join(tmpdir(), "pg-"));
  if (isRoot) chownSync(folder, NOBODY, NOBODY);
  const options = { cwd: folder, stdio: "pipe", ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  const run = (program, ...args) =>
    execFileSync(join(bin, program), ["-D", "data", ...args], options);

  writeFileSync(join(folder, "password"), PASSWORD);
  run(
    "initdb",
    "-N",
    "-E",
    "UTF8",
    "--no-locale",
    "-U",
    USER,
    "-A",
    "scram-sha-256",
    "--pwfile=password",
  );
  run("pg_ctl", "start", "-l", "log", "-o", `${SETTINGS} -k ${folder}`);
  process.on("exit", () => {
    run("pg_ctl", "stop", "-m", "immediate");
    rmSync(folder, { recursive: true, force: true });
  });

  const urlFor = (user, password) => `postgres://${user}:${password}@/postgres?host=${folder}`;
  const url = urlFor(USER, PASSWORD);
  async function query(sql) {
    const client = new pg.Client(url);
    await client.connect();
    return client
      .query(sql)
      .then(({ rows }) => rows)
      .finally(() => client.end());
  }
  return { url, urlFor, query, folder };
}

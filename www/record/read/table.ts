// Reads the story's table: its description from the catalogs, and its files block by block.
//
// Nothing here selects from the table itself, which would set hint bits and might prune.

import { grouped, MAX_BLOCKS, MAX_INDEX_BLOCKS } from "../limits.js";
import { named, type Statement } from "../script/statements.js";
import { type Ask, literal } from "../server.js";
import { type Entry, entriesOf } from "./btree.js";
import { freeSpaceOf, visibilityOf } from "./maps.js";
import { BLCKSZ } from "./page.js";

export interface Column {
  /** Empty for a dropped column, which keeps its place. */
  name: string;
  /** For a domain, its base type. */
  type: string;
  /** Zero if it varies. */
  length: number;
  alignment: number;
  /** What it reads as in tuples that are older than it. */
  missing: string | null;
  /** The name of its type's output function. */
  output: string;
  /** Of an enum, with their OIDs. */
  labels: [number, string][];
}

interface Relation {
  oid: number;
  name: string;
  /** The `relfilenode`, which a rewrite changes. */
  file: number;
  method: string;
  fillfactor: number;
  blockCount: number;
  columns: Column[];
}

export interface Block {
  page: Uint8Array;
  freeSpace: number;
  visibility: number;
}

export interface Index extends Relation {
  /** Only a B-tree's are read. */
  entries: Entry[];
}

export interface Table extends Relation {
  blocks: Block[];
  indexes: Index[];
}

const FIRST_NORMAL_OBJECT_ID = 16384;

const COLUMNS = `
  SELECT CASE WHEN attisdropped THEN '' ELSE attname::text END AS name,
    coalesce(format_type(base.oid, NULL), '') AS type,
    coalesce(base.typoutput::text, '') AS output,
    greatest(attlen, 0) AS length,
    CASE attalign WHEN 'c' THEN 1 WHEN 's' THEN 2 WHEN 'i' THEN 4 ELSE 8 END AS alignment,
    (attmissingval::text::text[])[1] AS missing,
    ARRAY(SELECT json_build_array(e.oid::int8, enumlabel) FROM pg_enum e
          WHERE enumtypid = base.oid ORDER BY enumsortorder) AS labels
  FROM pg_attribute LEFT JOIN LATERAL (
    WITH RECURSIVE types AS (
      SELECT oid, typbasetype, typoutput FROM pg_type WHERE oid = atttypid
      UNION ALL SELECT t.oid, t.typbasetype, t.typoutput FROM pg_type t, types
      WHERE t.oid = types.typbasetype)
    SELECT * FROM types WHERE typbasetype = 0) base ON true
  WHERE attrelid = c.oid AND attnum > 0 ORDER BY attnum`;

const relations = (condition: string): string => `
  SELECT c.oid::int8, relname AS name, relfilenode::int8 AS file, amname AS method,
    coalesce((SELECT option_value::numeric::int FROM pg_options_to_table(reloptions)
              WHERE option_name = 'fillfactor'), 100) AS fillfactor,
    coalesce(pg_relation_size(c.oid), 0) / ${BLCKSZ} AS "blockCount",
    ARRAY(SELECT to_json(a) FROM (${COLUMNS}) a) AS columns
  FROM pg_class c JOIN pg_am ON pg_am.oid = relam WHERE ${condition} ORDER BY c.oid`;

/** The table as `statement` has left it. While another session locks it, nothing new can be seen. */
export async function readTable(
  ask: Ask,
  statement: Statement,
  before: Table | undefined,
): Promise<Table | undefined> {
  if (before && (await isLocked(ask, before.oid))) return before;
  const oid = await findTable(ask, statement.table, before);
  if (oid === undefined) return undefined;
  if (oid !== before?.oid && (await isLocked(ask, oid))) return undefined;

  const [table] = await ask<Relation>(relations(`c.oid = ${oid}`));
  if (!table) return undefined;
  const indexes = await ask<Relation>(
    relations(`c.oid IN (SELECT indexrelid FROM pg_index WHERE indrelid = ${oid} AND indisready)`),
  );
  const btrees = indexes.filter(({ method }) => method === "btree");
  ensureWithin(MAX_BLOCKS, [table], statement, `the table ${table.name}`);
  ensureWithin(MAX_INDEX_BLOCKS, btrees, statement, `the indexes of ${table.name}`);

  const [freeSpace, visibility] = [await fork(ask, oid, "fsm"), await fork(ask, oid, "vm")];
  const blocks = (await fork(ask, oid, "main")).map((page, block) => ({
    page,
    freeSpace: freeSpaceOf(block, freeSpace),
    visibility: visibilityOf(block, visibility),
  }));
  const read: Index[] = [];
  for (const index of indexes) {
    const pages = btrees.includes(index) ? await fork(ask, index.oid, "main") : [];
    read.push({ ...index, entries: entriesOf(pages) });
  }
  return { ...table, blocks, indexes: read };
}

/** The one that the writer names; or else the one followed so far, its namesake or the oldest. */
async function findTable(ask: Ask, wanted?: string, before?: Table): Promise<number | undefined> {
  const name = literal(wanted ?? "");
  const isWanted = `(${name} IN (relname, oid::regclass::text) OR lower(${name}) = relname)`;
  const [found] = await ask<{ oid: number }>(`
    SELECT oid::int8 FROM pg_class
    WHERE oid >= ${FIRST_NORMAL_OBJECT_ID} AND relkind IN ('r', 'm') AND relpersistence <> 't'
      AND ${wanted === undefined ? "true" : isWanted}
    ORDER BY oid = ${before?.oid ?? 0} DESC, relname = ${literal(before?.name ?? "")} DESC, oid
    LIMIT 1`);
  return found?.oid;
}

async function isLocked(ask: Ask, oid: number): Promise<boolean> {
  const locks = await ask(`
    SELECT FROM pg_locks
    WHERE mode = 'AccessExclusiveLock' AND pid IS DISTINCT FROM pg_backend_pid()
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND (relation = ${oid} OR relation IN (SELECT indexrelid FROM pg_index WHERE indrelid = ${oid}))`);
  return locks.length > 0;
}

function ensureWithin(limit: number, files: Relation[], statement: Statement, what: string): void {
  const blocks = files.reduce((sum, { blockCount }) => sum + blockCount, 0);
  if (blocks <= limit) return;
  throw new Error(
    `${named(statement)} leaves ${what} with ${grouped(blocks)} pages, ` +
      `and a story's limit is ${grouped(limit)}. Use fewer rows.`,
  );
}

async function fork(ask: Ask, oid: number, name: "main" | "fsm" | "vm"): Promise<Uint8Array[]> {
  const pages = await ask<{ base64: string }>(`
    SELECT encode(compactify.raw_page(${oid}::regclass::text, '${name}', block), 'base64') AS base64
    FROM generate_series(0, (pg_relation_size(${oid}, '${name}') / ${BLCKSZ})::int - 1) block
    ORDER BY block`);
  return pages.map(({ base64 }) => {
    const text = atob(base64);
    return new Uint8Array(BLCKSZ).map((_, at) => text.charCodeAt(at));
  });
}

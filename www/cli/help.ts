import { algorithms } from "compactify";
import { DEFAULT_VERSION, VERSIONS } from "../wasm/declarations.js";

export const help = (): string => `Usage: compactify [file] [options]

Prints what each compaction algorithm would do to a PostgreSQL heap page, or
draws it. The file may be a page, a table's file or a dump in any form, gzipped
or not. With no file, or with -, standard input is read. With --table it reports
on a whole table. With --sql it records what a script of SQL does to a table's
pages, as a story.

Given VACUUM VERBOSE, a server's log, or rows of pg_stat_progress_vacuum or
pg_stat_user_tables, it says why VACUUM did what it did, and what to set.

Input:
  --page NAME       a ready-made page instead: fresh, churned, hot-chains,
                    wide-rows, mixed-sizes, 291-tuples; or a real workload's:
                    pgbench, narrow, mixed or purge
  --link URL        any figure's copied link instead, for stills
  --block N         the block of the input, from 0 (default: 0)
  --postgres N      the version to behave as, ${VERSIONS[0]} to ${VERSIONS.at(-1)} (default: ${DEFAULT_VERSION})
  --delete WHICH    first delete "20%", "every 3", "tail 25%" or "1, 5-9"

Algorithms:
  --time            also time each one, on pages like this one
  --algorithm FILE  your own, a .js module that exports (tuples) => copies:
                    alone, check it over real prunes and awkward pages; with
                    an input (- for standard input), count or draw it there

A whole table:
  --table           report its rows, its bloat, its size after VACUUM and
                    VACUUM FULL, and the memory for one index pass; the input is
                    its file with all segments, or its pages in hex from psql
  --xact PATH       how its transactions ended: the pg_xact folder, or a file
                    with the output of the query that the report gives
  --fillfactor N    the one that VACUUM FULL goes by (default: 100)
  --indexes N       how many the table has (default: 1)

Stories:
  --sql FILE        run this script, and print what each statement did
  --story FILE      keep the story there; without --sql, open that story
  --connect URL     record on this server, in a scratch database, and not on
                    the built-in PGlite
  --timeout SECONDS how long one statement may take (default: 15)

Output, if not a table:
  --json            the same as JSON
  --svg FILE        one still; - for standard output
  --stills FOLDER   a still of every key moment: 01.svg, 02.svg and so on

A real VACUUM:
  --query TABLE     print the SQL that returns --block of a table with all that
                    its server knows; its output is an input like any other;
                    with --table, the SQL that streams every block
  --check FILE      compare the prediction for the input with this page, taken
                    after VACUUM; - for standard input
  --freeze          that was a VACUUM (FREEZE); also for stills

Stills:
  --step STEP       the step that --svg shows: a number (default: 0), pruned,
                    prepared, moved or end
  --algorithm NAME  by default the version's own; otherwise one of
                    ${algorithms().join(", ")}
  --compare NAME    a second algorithm, beside the first
  --theme NAME      auto, light or dark
  --width PIXELS    the width to lay the figure out for
  --figure TAG      another element, such as pg-vacuum
  --NAME VALUE      any other attribute of the element, such as --columns

  -h, --help        print this
  --version         print the version

Examples:
  compactify --query my_table | psql | compactify
  compactify "$PGDATA/base/5/16384" --table --xact "$PGDATA/pg_xact"
  compactify --query my_table --table | psql | compactify --table
  compactify before.txt --check after.txt
  compactify "$PGDATA/base/5/16384" --block 7 --json
  compactify --page churned --algorithm sort --step end --svg sorted.svg
  compactify --algorithm my.js
  compactify --sql hot.sql --story hot.story --stills slides

Exit code: 0 on success, 1 for bad or damaged input or a faulty algorithm,
2 for wrong usage, 3 if --check finds a difference.`;

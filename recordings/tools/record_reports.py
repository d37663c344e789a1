#!/usr/bin/env python3
"""record_reports.py OUT PREFIX...: what VACUUM VERBOSE says of random tables, with and without workers.

Each server also gives the columns of its pg_stat_progress_vacuum.
"""

import random
import sys
from contextlib import nullcontext
from pathlib import Path

from cluster import save
from servers import Native, server

PROGRESS = """select json_agg(attname order by attnum) from pg_attribute
              where attrelid = 'pg_stat_progress_vacuum'::regclass"""
USUAL = {"tupleSize": 32, "deleteEvery": 2, "kB": 1024, "indexes": 1,
         "parallel": False, "skipIndexes": False, "oldTransaction": False}
# Shares of the pages that lie halfway between two hundredths of a percent.
HALFWAY = [{"rows": 226 * pages, "deleteEvery": 226 * pages // dirty}
           for pages, dirty in [(32, 1), (32, 3), (160, 1), (160, 3), (800, 1), (800, 3)]]
# On 17 these need two passes, one, one, two, and one again.
AROUND_A_POWER = [{"rows": 276_000, "kB": kB} for kB in (248, 249, 255, 256, 257)]
SHARED = {"indexes": 2, "parallel": True}
WITH_WORKERS = [
    *({**SHARED, "rows": 750_000, "kB": kB} for kB in (512, 767, 768)),
    {**SHARED, "rows": 750_000, "kB": 512, "parallel": False},
    {**SHARED, "rows": 1_500_000, "tupleSize": 56, "deleteEvery": 3, "kB": 544},
    # Either side of min_parallel_index_scan_size.
    *({**SHARED, "rows": rows, "kB": 64} for rows in (22_327, 22_328)),
    # The store is over its budget only after the table's last block.
    {**SHARED, "rows": 45_200, "deleteEvery": 45_200, "kB": 64, "skipIndexes": True},
]


def random_case(rng, pg):
    pick, is_native = rng.choice, isinstance(pg, Native)
    size = pick([32, 32, 40, 56, 128, 200])
    # PGlite's pointers have 32 bits, so its store fills later. It is given more than it can fill.
    small = [64, 100, 255, 256, 400, 512, 767, 768, 1024] if pg.major >= 17 else [1024, 1100]
    return {"rows": rng.randint(1, pick([2_000, 2_000_000, 12_000_000]) // size), "tupleSize": size,
            "deleteEvery": pick([1, 2, 3, 7, 50, 300, 20_000, 50_000]),
            "kB": pick(small if is_native else [1024, 1152, 5000, 65536]), "indexes": pick([0, 1, 2, 2, 3]),
            "parallel": is_native and rng.random() < 0.7, "skipIndexes": rng.random() < 0.4,
            "oldTransaction": rng.random() < 0.1}


def record(pg, case):
    padding = "".join(f", p{n} int8 default 0" for n in range((case["tupleSize"] - 32) // 8))
    pg.run(f"create unlogged table t (a int{padding})")
    pg.run(f"insert into t select generate_series(1, {case['rows']})")
    for _ in range(case["indexes"]):
        pg.run("create index on t (a)")
    options = "verbose, truncate off" + ", index_cleanup on" * (not case["skipIndexes"])
    pg.run(f"set maintenance_work_mem = {case['kB']}")
    with pg.old_transaction() if case["oldTransaction"] else nullcontext():
        pg.run(f"delete from t where a % {case['deleteEvery']} = 0")
        verbose = pg.run(f"vacuum ({options}{', parallel 0' * (not case['parallel'])}) t")
    pg.run("reset maintenance_work_mem")
    pg.run("drop table t")
    return {**case, "verbose": verbose}


def record_server(prefix, count):
    with server(prefix) as pg:
        rng = random.Random(pg.major)
        cases = HALFWAY + (AROUND_A_POWER + WITH_WORKERS) * (pg.major in (17, 18))
        cases += [random_case(rng, pg) for _ in range(count)]
        return {"postgres": pg.version, "progressColumns": pg.value(PROGRESS),
                "vacuums": [record(pg, {**USUAL, **case}) for case in cases]}


if __name__ == "__main__":
    save(Path(sys.argv[1]) / "reports.json.gz", [record_server(prefix, count=30) for prefix in sys.argv[2:]])

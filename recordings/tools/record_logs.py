#!/usr/bin/env python3
"""record_logs.py OUT PREFIX...: logs of VACUUM, and the memory that their tables really needed.

`tables` vacuums copies of one table with settings that close in on the least for one index pass.
`forms` holds one small history as psql, the server's log files and the views show it.
"""

import subprocess
import sys
import threading
import time
from pathlib import Path

from cluster import Cluster, save

BLOCK, OFFSET = "(ctid::text::point)[0]::int", "(ctid::text::point)[1]::int"
# Each has its rows, the length of their padding, and what kills some of them.
PATTERNS = {
    "every second": (700_000, "0", "delete from t where id % 2 = 0"),
    "updated, then pruned by a read": (500_000, "0", "update t set id = -id where id % 3 > 0; select count(*) from t"),
    "HOT chains": (500_000, "0", "delete from t where id % 2 = 0; select count(*) from t; update t set pad = 'x' where id % 8 = 1"),
    "the newest, cut off": (700_000, "0", "delete from t where id > 300000"),
    "two on a page": (1_200_000, "0", "delete from t where id % 113 = 0"),
    "the first four of a page": (1_200_000, "0", f"delete from t where {OFFSET} <= 4"),
    "the last four of a page": (1_200_000, "0", f"delete from t where {OFFSET} > 222"),
    "random 1%": (1_200_000, "0", "delete from t where random() < 0.01"),
    "65 of 256 pages": (100_000, "900", f"delete from t where {BLOCK} % 256 < 65"),
    "one page in 12": (100_000, "900", f"delete from t where {BLOCK} % 12 = 0"),
    "wide, random 50%": (100_000, "900", "delete from t where random() < 0.5"),
    "widths that drift": (600_000, "(id / 3000 % 6) * 20", "delete from t where random() < 0.2"),
}
# An array is not filled by fewer dead rows than these have.
DENSE = list(PATTERNS)[:4]
LOGGING = ["autovacuum=on", "autovacuum_naptime=1", "log_autovacuum_min_duration=0", "autovacuum_work_mem=1MB",
           "autovacuum_vacuum_cost_delay=0", "logging_collector=on", "log_filename=server.log",
           "log_line_prefix=%m [%p] %q%u@%d ", "track_io_timing=on"]
STYLES = {"aligned": [], "expanded": ["-x"], "csv": ["--csv"]}


def psql(pg, *commands, database="postgres", style=()):
    words = [pg.bin / "psql", "-Xq", "-h", pg.dir, "-U", "postgres", *style, database]
    words += [word for command in commands for word in ("-c", command)]
    return subprocess.run(words, check=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout


def watch(pg, rows, done):
    """Keeps the first row of each phase and pass, as CSV."""
    with pg.connect() as db:
        while not done.wait(0.002):
            cursor = db.execute("select * from pg_stat_progress_vacuum")
            for row in cursor.fetchall():
                cells = {column.name: str(cell) for column, cell in zip(cursor.description, row)}
                key = cells["phase"], cells["index_vacuum_count"]
                rows.setdefault(key, f"{','.join(cells)}\n{','.join(cells.values())}\n")


def trial(pg, kB, parallel):
    pg.db.execute("create database copy template original" + " strategy file_copy" * (pg.major >= 15))
    rows, done = {}, threading.Event()
    watcher = threading.Thread(target=watch, args=(pg, rows, done))
    watcher.start()
    options = "verbose, index_cleanup on" + ", parallel 0" * (not parallel)
    verbose = psql(pg, f"set maintenance_work_mem = {kB}", f"vacuum ({options}) t", database="copy")
    done.set()
    watcher.join()
    pg.db.execute("drop database copy")
    scans = int(verbose.split("index scans: ")[1].split()[0]) if pg.major >= 15 else verbose.count('scanned index "a"')
    return {"kB": kB, "indexScans": scans, "verbose": verbose, "progress": list(rows.values())[:8]}


def trials(pg, parallel):
    kB = 1024 if pg.major < 17 else 256 if parallel else 64
    runs = [trial(pg, kB, parallel)]
    while runs[-1]["indexScans"] > 1:
        kB *= 2
        runs.append(trial(pg, kB, parallel))
    too_little, enough = kB // 2, kB
    while len(runs) > 1 and enough - too_little > (1 if pg.major < 17 else enough // 50):
        runs.append(trial(pg, (too_little + enough) // 2, parallel))
        if runs[-1]["indexScans"] > 1:
            too_little = runs[-1]["kB"]
        else:
            enough = runs[-1]["kB"]
    return runs


def record_table(pg, name):
    rows, padding, kill = PATTERNS[name]
    pg.db.execute("create database original")
    # The indexes are just large enough to get a worker.
    psql(pg, "create unlogged table t (id int, pad text)", "alter table t alter pad set storage plain",
         f"insert into t select id, repeat('x', {padding}) from generate_series(1, {rows}) id",
         *(f"create index {index} on t (id) where id <= 25000" for index in "ab"),
         "select setseed(0)", *kill.split("; "), database="original")
    tables = [{"pattern": name, "parallel": parallel, "trials": trials(pg, parallel)}
              for parallel in ([False, True] if pg.major >= 17 else [name == DENSE[0]])]
    pg.db.execute("drop database original")
    return tables


def record_forms(prefix, major):
    destinations = "stderr,csvlog" + ",jsonlog" * (major >= 15)
    with Cluster(prefix, settings=[*LOGGING, f"log_destination={destinations}"]) as pg:
        def fill(name, rows):
            psql(pg, f"create table {name} (id int primary key, note text) with (autovacuum_enabled = off)",
                 f"insert into {name} select generate_series(1, {rows})")

        def autovacuum(name):
            psql(pg, f"alter table {name} reset (autovacuum_enabled)")
            while not pg.value("select pg_stat_get_autovacuum_count(%s::regclass)", name):
                time.sleep(0.2)
            psql(pg, f"alter table {name} set (autovacuum_enabled = off)")

        for name, rows in [("by_hand", 600_000), ("ledger", 600_000), ("held", 3000), ("few", 50_000), ("idle", 9000)]:
            fill(name, rows)
        psql(pg, *(f"delete from {name} where id % 3 > 0" for name in ("by_hand", "ledger", "idle")),
             "delete from few where id = 7")
        forms = {"verbose": psql(pg, "set maintenance_work_mem = '1MB'", "vacuum verbose by_hand, few")}
        autovacuum("ledger")
        with pg.connect() as holder:
            holder.execute("begin isolation level repeatable read; select txid_current()")
            psql(pg, "delete from held where id % 3 = 0")
            forms["held"] = psql(pg, "vacuum verbose held")
            autovacuum("held")
            forms["full"] = psql(pg, "vacuum (full, verbose) held")
        time.sleep(1)
        for style, flags in STYLES.items():
            forms[f"tables {style}"] = psql(pg, "select * from pg_stat_user_tables order by relname", style=flags)
        # Autovacuum must not move anything between the listings.
        psql(pg, "alter system set autovacuum_naptime = '1h'", "select pg_reload_conf()", "vacuum")
        for style, flags in STYLES.items():
            query = "select relname, relkind, relfrozenxid, age(relfrozenxid), relminmxid, mxid_age(relminmxid) from pg_class"
            forms[f"pg_class {style}"] = psql(pg, query, style=flags)
        forms["datfrozenxid"] = int(pg.value("select datfrozenxid::text from pg_database where datname = 'postgres'"))
        for file in (pg.data / "log").iterdir():
            forms[file.suffix[1:]] = file.read_text().replace(str(pg.dir), "/run/postgresql")
        return forms


def record_server(prefix):
    with Cluster(prefix) as pg:
        tables = [table for name in (PATTERNS if pg.major >= 17 else DENSE) for table in record_table(pg, name)]
    return {"postgres": pg.version, "tables": tables, "forms": record_forms(prefix, pg.major)}


if __name__ == "__main__":
    save(Path(sys.argv[1]) / "logs.json.gz", [record_server(prefix) for prefix in sys.argv[2:]])

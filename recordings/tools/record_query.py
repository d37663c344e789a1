#!/usr/bin/env python3
"""record_query.py PREFIX OUT [FIRST_SEED COUNT]: what psql prints for our query, and the page after VACUUM.

The server has checksums, a small vacuum_freeze_min_age now and then, other sessions, IDs that are
too old to have a status, and a wraparound in the middle of the first random history.
"""

import itertools
import subprocess
import sys
from pathlib import Path

from cluster import HERE, Cluster, save
from record_histories import PAGES, chosen_seeds, history

QUERY = (HERE / "../../crate/src/input/query/page.sql").read_text()
MOST_BLOCKS = 2
FORMS = ["", "-x", "-At", "-A", "--csv", "-e", "-H", "-P border=0", "-P linestyle=unicode -P border=2",
         "-P format=wrapped -P columns=80", "-x -P format=wrapped -P columns=61",
         "-P format=wrapped -P columns=100 -P linestyle=unicode", "-P format=wrapped -P columns=72 -P border=2"]
COLUMNS = [
    "create type mood as enum ('calm')", "create domain price as numeric(6, 2)",
    '''create table t (id int primary key, gone int8, "check" bool, feeling mood, cost price,
                       span int8range, mark "char", "Odd, ""name""" text)''',
    "insert into t select g, g, true, 'calm', g, int8range(1, 5), 'x', 'row ' || g from generate_series(1, 9) g",
    "alter table t drop column gone",
]


def record(pg, name, steps, form, options=""):
    """Runs the steps, then the query for each block, then VACUUM."""
    psql = [pg.bin / "psql", "-X", "-h", pg.dir, "-U", "postgres", "-v", "ON_ERROR_STOP=1", *form.split(), "-c"]
    pages = lambda: pg.value(f"select json_agg(encode(page, 'hex')) from ({PAGES}) p")[:MOST_BLOCKS]
    for step in steps:
        pg.db.execute(step)
    before, next_xid = pages(), pg.value("select pg_current_snapshot()::text")
    queries = [QUERY.replace("'my_table'::regclass AS rel, 0", f"'t'::regclass AS rel, {block}") for block in range(len(before))]
    outputs = [subprocess.check_output([*psql, query], text=True) for query in queries]
    assert (pages(), pg.value("select pg_current_snapshot()::text")) == (before, next_xid), "the query changed something"
    with pg.connect() as fresh:  # a session caches the last checkpoint's position
        fresh.execute(f"vacuum (truncate off{options}) t")
    case = {"name": name, "postgres": pg.version, "form": form, "freeze": "freeze" in options, "outputs": outputs, "after": pages()}
    for (prepared,) in pg.db.execute("select gid from pg_prepared_xacts").fetchall():
        pg.db.execute(f"commit prepared '{prepared}'")
    return case


def cases(pg, seeds):
    forms = itertools.cycle(FORMS)
    anew = ["drop table if exists t", "checkpoint"]
    filled = lambda rows: [*anew, "create table t (id int primary key, n int)", f"insert into t select g, 0 from generate_series(1, {rows}) g"]

    yield record(pg, "columns", COLUMNS, "")
    yield record(pg, "bypass", [*filled(40000), "delete from t where id = 5"], "")
    pg.db.execute("create database elsewhere")
    with pg.connect() as reader, pg.connect("elsewhere") as stranger:
        stranger.execute("begin; select pg_current_xact_id()")
        for step in [*filled(20), "delete from t where id = 1"]:
            pg.db.execute(step)
        reader.execute("begin isolation level repeatable read; select 1")
        yield record(pg, "reader", ["delete from t where id = 2"], "-x")
        reader.execute("commit")
        yield record(pg, "another database", ["delete from t where id = 3"], "-x")
    with pg.connect() as locker:
        for step in filled(20):
            pg.db.execute(step)
        locker.execute("begin; select from t where id <= 4 for key share")
        updates = ["update t set n = 1 where id = 1", "begin", "update t set n = 2 where id = 2", "rollback"]
        yield record(pg, "locker", updates, "--csv")
    pg.db.execute("drop database elsewhere")

    for step in [*filled(20), "begin", "delete from t where id = 9", "rollback"]:
        pg.db.execute(step)
    pg.skip_to(1_000_000_000)
    yield record(pg, "too old", ["delete from t where id = 1"], "-At")

    pg.db.execute("drop table t")
    pg.skip_to(2**32 - 12)
    for seed in seeds:
        steps, _, options = history(seed)
        age = f"alter system set vacuum_freeze_min_age = {[50_000_000, 50_000_000, 10][seed % 3]}"
        steps = [age, "select pg_reload_conf()", *anew, *steps, *["checkpoint"] * (seed % 7 in (1, 3, 5))]
        yield record(pg, f"seed {seed}", steps, next(forms), ", index_cleanup on" + ", freeze" * options["freeze"])


if __name__ == "__main__":
    with Cluster(sys.argv[1], checksums=True, settings=["max_prepared_transactions=2", "full_page_writes=on"]) as pg:
        save(Path(sys.argv[2]) / f"query-pg{pg.major}.json.gz", list(cases(pg, chosen_seeds(len(FORMS)))))

#!/usr/bin/env python3
"""record_sessions.py PREFIX OUT [FIRST_SEED COUNT]: histories in which four sessions fight over a few rows.

They make what one session cannot: shared locks, commits out of order, and pointers that a VACUUM
frees while a lock is held. Cases have the form of record_histories.py's.
"""

import random
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg

from cluster import Cluster, save
from record_histories import around_vacuum, chosen_seeds, runner


def statement(rng, state, rows):
    row = f"where id = {rng.randint(1, rows)}"
    hot = f"update t set n = n + 1 {row}"
    return rng.choice({
        "INERROR": ["rollback"],
        "IDLE": ["begin", "begin", "begin isolation level repeatable read", hot, f"select * from t {row}",
                 "select count(*) from t", "vacuum (truncate off) t"],
        "INTRANS": ["commit", "commit", "rollback", "savepoint s", "rollback to s", hot, hot,
                    f"update t set k = k + 1 {row}", f"delete from t {row}", f"select from t {row} for share",
                    f"select from t {row} for key share", "select from t for key share",
                    f"insert into t values ({rng.randint(1, rows)}, 0, 0) on conflict (id) do update set n = 9"],
    }[state])


def record(pg, seed):
    rng = random.Random(seed)
    rows = rng.choice([3, 6, 20])
    steps = ["drop table if exists t", "create table t (id int primary key, k int, n int, s text)", "create index on t (k)",
             f"insert into t select g, g, 0, repeat('x', {rng.choice([1, 1, 300])}) from generate_series(1, {rows}) g"]
    for step in steps:
        pg.db.execute(step)
    with ExitStack() as stack:
        sessions = {name: stack.enter_context(pg.connect()) for name in "ABCD"}
        for db in sessions.values():
            db.execute("set lock_timeout = '1ms'")

        def send(name, sql):
            steps.append(f"/* session {name} */ {sql}")
            with suppress(psycopg.Error):  # a lock that is taken ends the transaction, as a rollback does
                sessions[name].execute(sql)

        for name in rng.choices("ABCD", k=rng.randint(5, 70)):
            send(name, statement(rng, sessions[name].info.transaction_status.name, rows))
        for name in sessions:
            send(name, rng.choice(["commit", "rollback"]))
    return around_vacuum(runner(pg), seed, steps, {"indexes": 2, "freeze": seed % 4 == 0, "afterCheckpoint": False})


if __name__ == "__main__":
    with Cluster(sys.argv[1]) as pg:
        save(Path(sys.argv[2]) / f"histories-sessions-pg{pg.major}.json.gz", [record(pg, seed) for seed in chosen_seeds(60)])

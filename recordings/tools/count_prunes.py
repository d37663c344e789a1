#!/usr/bin/env python3
"""count_prunes.py PREFIX: how often the workloads of record_prunes.py compact a page.

Prints, for each, its compactions and its microseconds for a transaction. A compaction is a WAL
record of pruning that changed a pointer. Needs PostgreSQL 17 or later, with pg_walinspect.
"""

import random
import sys
import time

from cluster import Cluster
from record_prunes import mixed, narrow, pgbench, purge

PRUNES = """select count(*) from pg_get_wal_records_info(%s::pg_lsn, pg_current_wal_flush_lsn())
    where record_type in ('PRUNE_ON_ACCESS', 'PRUNE_VACUUM_SCAN')
    and description !~ 'nredirected: 0, ndead: 0, nunused: 0'"""

for workload in (pgbench, narrow, mixed, purge):
    with Cluster(sys.argv[1], settings=["wal_keep_size=1GB"]) as cluster:
        cluster.db.execute("create extension pg_walinspect")
        statements = list(workload(random.Random(1)))
        # As in the recordings, only the later half counts.
        half = len(statements) // 2
        for statement in statements[:half]:
            cluster.db.execute(statement)
        start, began = cluster.value("select pg_current_wal_lsn()::text"), time.perf_counter()
        for statement in statements[half:]:
            cluster.db.execute(statement)
        seconds, transactions = time.perf_counter() - began, len(statements) - half
        cluster.db.execute("checkpoint")
        prunes = cluster.value(PRUNES, start)
        print(f"{workload.__name__}: {prunes / transactions:.2f} compactions and {seconds / transactions * 1e6:.0f} µs")

#!/usr/bin/env python3
"""verify_pages.py PREFIX FILE...: make each FILE the file of a table with one bytea column.

Prints, as JSON, the server's version and for each file what verify_heapam reports, the rows that a
scan reads, and the rows that are left after the server has deleted every other one and vacuumed.
"""

import json
import sys
from pathlib import Path

import psycopg
from cluster import Cluster

DAMAGE = "select format('block %s, pointer %s: %s', blkno, offnum, msg) from verify_heapam('t')"
ROWS = "select ctid::text || coalesce(md5(value), '') from t order by ctid"


def column(cluster, sql):
    return [value for (value,) in cluster.db.execute(sql)]


def verify(cluster, path):
    cluster.db.execute("create table t (value bytea)")
    # No block of a new table is in shared buffers, so the server has to read ours.
    (cluster.data / cluster.value("select pg_relation_filepath('t')")).write_bytes(path.read_bytes())
    try:
        if damage := column(cluster, DAMAGE):
            return {"damage": damage}
        rows = column(cluster, ROWS)
        cluster.db.execute("delete from t where (ctid::text::point)[1]::int % 2 = 0")
        cluster.db.execute("vacuum t")
        return {"damage": column(cluster, DAMAGE), "rows": rows, "oddRows": column(cluster, ROWS)}
    except psycopg.errors.DataCorrupted as error:
        return {"damage": [str(error)]}
    finally:
        cluster.db.execute("drop table t")


with Cluster(sys.argv[1]) as cluster:
    if cluster.major < 14:
        sys.exit(f"verify_heapam needs PostgreSQL 14 or later, not {cluster.version}.")
    cluster.db.execute("create extension amcheck")
    tables = [verify(cluster, Path(path)) for path in sys.argv[2:]]
    json.dump({"version": cluster.version, "tables": tables}, sys.stdout)

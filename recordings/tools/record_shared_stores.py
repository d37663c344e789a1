#!/usr/bin/env python3
"""record_shared_stores.py OUT PREFIX...: each step in which the TidStore of a parallel VACUUM grows."""

import random
import sys
from pathlib import Path

from cluster import Cluster, save

KB, MB = 1 << 10, 1 << 20
BUDGETS = (64 * KB, 4 * MB - KB, 4 * MB, 8 * MB, 63 * MB, 1024 * MB)
# The n-th block is first + n * stride, and has offsets 1 to 4 with the last replaced by the
# n-th of `highest`, taken in turn. A highest of 0 stands for offset 1 alone.
SIZES = """select shared_store_bytes(array_agg((%(first)s + n * %(stride)s) << 16 | lp order by n, lp), %(budget)s)
           from generate_series(0::int8, %(blocks)s - 1) n,
                lateral (select (%(highest)s::int[])[n %% cardinality(%(highest)s::int[]) + 1]) h (highest),
                unnest(case highest when 0 then array[1] else array[1, 2, 3, highest] end) lp"""


def workloads(rng):
    yield {"first": 0, "stride": 1, "blocks": 1_200_000, "highest": [226]}
    for stride in (1, 2, 4, 5, 8, 16, 17, 60, 64, 300, 70_000):
        highest = [rng.choice([0, 4, 63, 64, 128, 192, 255, 291]) for _ in range(rng.randint(1, 7))]
        yield {"first": rng.choice([0, 200, 70_000]), "stride": stride, "blocks": 60_000, "highest": highest}


def record(pg, workload, budget):
    sizes = pg.db.execute(SIZES, {**workload, "budget": budget}).fetchone()[0]
    steps = [[n, size] for n, size in enumerate(sizes) if n == 0 or size != sizes[n - 1]]
    return {"postgres": pg.version, **workload, "budget": budget, "steps": steps}


if __name__ == "__main__":
    cases = []
    for prefix in sys.argv[2:]:
        with Cluster(prefix) as pg:
            cases += [record(pg, workload, budget) for workload in workloads(random.Random(pg.major))
                      for budget in (BUDGETS[-2:] if workload["blocks"] > 100_000 else BUDGETS)]
    save(Path(sys.argv[1]) / "shared-stores.json.gz", cases)

#!/usr/bin/env python3
"""time_repair.py PREFIX: time a server's own PageRepairFragmentation on request.

Prints the server's version. Then, for each line "ROUNDS FILE" that it reads, it prints the mean
nanoseconds over the pages in FILE, so that the caller can interleave the server with its rivals.
"""

import sys
from pathlib import Path

from cluster import Cluster

with Cluster(sys.argv[1]) as cluster:
    print(cluster.version, flush=True)
    for line in sys.stdin:
        rounds, path = line.rstrip("\n").split(" ", 1)
        print(cluster.value("select repair_ns(%b, %s)", Path(path).read_bytes(), int(rounds)), flush=True)

#!/usr/bin/env python3
"""time_stores.py PREFIX: times the server's own TidStore and IntegerSet for `npm run bench`.

Prints the server's version. Then answers each line of input, a JSON array of the arguments of
store_figures in probe.c, with a line of its figures.
"""

import json
import sys

from cluster import Cluster

if __name__ == "__main__":
    with Cluster(sys.argv[1]) as pg:
        print(json.dumps(pg.version), flush=True)
        for line in sys.stdin:
            print(pg.value("select store_figures(%s, %s, %s, %s, %s, %s)", *json.loads(line)), flush=True)

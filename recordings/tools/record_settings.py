#!/usr/bin/env python3
"""record_settings.py OUT PREFIX [COUNT]: the kB that a server makes of spellings of maintenance_work_mem."""

import random
import sys
from pathlib import Path

from cluster import Cluster, save

READ = """create function kb(spelling text) returns int language plpgsql as $$ begin
              perform set_config('maintenance_work_mem', spelling, true);
              return (select setting from pg_settings where name = 'maintenance_work_mem');
          exception when invalid_parameter_value then return null; end $$"""
CHOSEN = ["1e4", "0x1000", "010000", "0900", "0100.5", "0x100B", "0x1e3", "0x", "1e", "1e+", "100.", ".5GB", "+.5GB",
          "0x1.8p10", "0x.8p10", "0x1p10", "100.5", "101.5", "102912.4B", "1_000", "1,000", "inf", "nan", "1e999",
          "1e-999", "0b1000000", "0o1000", "64 M B", "2147483647", "2147483648", "100.0000000000000000000000001",
          "0.00000000000000000000000001e30", "100000000000000000000000e-20", "0" * 30 + "100", "--100"]


def spelling(rng):
    pick, n = rng.choice, rng.randint(0, 10 ** rng.randint(1, 7))
    fraction = pick(["", ".", ".5", f".{rng.randint(0, 9999)}"])
    exponent = pick(["", "", f"{pick('eE')}{pick(['', '+', '-'])}{rng.randint(0, 4)}"])
    number = pick([f"{n}", f"0{n}", f"0{n:o}", f"0x{n:x}", f"0X{n:X}{fraction}", *[f"{n}{fraction}{exponent}"] * 3])
    unit = pick(["", "", "B", "kB", "kB", "MB", "MB", "GB", "TB", "KB", "M"])
    return pick(["", "", "", "", "+", "-", " "]) + number + pick(["", " "]) + unit + pick(["", " "])


if __name__ == "__main__":
    rng = random.Random(1)
    texts = CHOSEN + [spelling(rng) for _ in range(int(sys.argv[3]) if sys.argv[3:] else 600)]
    with Cluster(sys.argv[2]) as pg:
        pg.db.execute(READ)
        save(Path(sys.argv[1]) / "settings.json.gz", [{"text": text, "kB": pg.value("select kb(%s)", text)} for text in texts])

#!/usr/bin/env python3
"""record_values.py OUT PREFIX [COUNT]: random values as they are stored and printed, and psql's \\d in each style."""

import itertools
import random
import struct
import sys
from pathlib import Path

from cluster import Cluster, output, save

STORED = """select encode(t_data, 'hex'), format('%s', v) from t
            join (select format('(%s,%s)', block, lp)::tid as at, t_data
                  from generate_series(0, pg_relation_size('t') / 8192 - 1) block,
                       heap_page_items(get_raw_page('t', block))) items on at = t.ctid order by at"""
TABLE = """create table d (
    id serial primary key, "a | b" text default 'x | y' || '-+-', "say ""hi"" now" "char", "名前名前名前" float8,
    "check" timestamp(3) with time zone, poem varchar(40) default E'one | 1\\ntwo | 2', "Mixed, Case" numeric(9, 2),
    spans interval day to second(2)[], "größe" real not null, last int8 check (last > 0))"""
ROW = """insert into d values (1, 'bar', 'c', 1e23, '2024-02-29 12:00Z', 'verse', 1.5, null, 0.25, 9),
                              (2, 'bar', 'c', 0, 'infinity', '', 0, '{1 day}', 0, 7)"""
STYLES = [["-P", f"linestyle={lines}", "-P", f"border={border}", *wrapping]
          for lines, border, wrapping in itertools.product(
              ("ascii", "old-ascii", "unicode"), (0, 1, 2), ([], ["-P", "format=wrapped", "-P", "columns=100"]))
          if not (lines == "old-ascii" and border == 0 and wrapping)]  # nothing there marks a wrapped cell
DOUBLE = [word for part in ("border", "column", "header") for word in ("-P", f"unicode_{part}_linestyle=double")]
STYLES += [["-P", "linestyle=unicode", "-P", "border=2", *DOUBLE], ["-x"], ["-e"], ["-t"], ["-t", "-P", "border=2"],
           ["-A"], ["-At"], ["--csv"], ["-P", "format=wrapped", "-P", "columns=60"]]


def literals(rng, count):
    pick, some = rng.choice, lambda make: [str(make()) for _ in range(count)]
    signed = lambda bits: pick([0, 1, -1, rng.randint(-99, 99), rng.randrange(-2 ** (bits - 1), 2 ** (bits - 1))])
    bits = lambda code, size: repr(struct.unpack(code, rng.randbytes(size))[0])
    # Short decimals and powers of two are where printers of the shortest digits disagree.
    short = lambda most: f"{rng.randint(-9999, 9999)}e{rng.randint(-most, most)}"
    dyadic = lambda width: repr(rng.getrandbits(width) * 2.0 ** rng.randint(-12, 24))
    day = lambda most: f"{rng.randint(1, 12):02}-{rng.randint(1, 28):02}-{rng.randint(1, most):04}"
    date = lambda most: pick([day(most), day(2100), f"{day(4713)} BC"])
    time = lambda: f"{rng.randrange(24)}:{rng.randrange(60)}:{rng.uniform(0, 59):.{rng.randrange(7)}f}"
    ends = ["infinity", "-infinity"]
    floats = [*ends, "nan", "0", "-0", "1e23", "0.0001", "0.00001", "1e5", "1e6", "1e14", "1e15"]
    moments = [*ends, "4714-11-24 00:00 BC", "294276-12-31 23:59:59.999999", "0001-12-31 23:59:59 BC"]
    return {
        "float8": [*floats, "5e-324", "1.7976931348623157e308", *some(lambda: repr(2.0 ** rng.randint(-1074, 1023))),
                   *some(lambda: bits("d", 8)), *some(lambda: short(25)), *some(lambda: dyadic(53))],
        "float4": [*floats, "1e-45", "3.4028235e38", *some(lambda: repr(2.0 ** rng.randint(-149, 127))),
                   *some(lambda: bits("f", 4)), *some(lambda: short(12)), *some(lambda: dyadic(24))],
        "interval": [*ends, "-1 days +02:00:00", *some(lambda: f"{signed(32)} mons {signed(32)} days {signed(53)} us")],
        '"char"': ["", *(f"\\{byte:03o}" for byte in range(1, 256))],
        "numeric": [*ends, "nan", "0.000", "1e-70", "-1e300", *some(lambda: f"{signed(90)}e{rng.randint(-80, 40)}")],
        "date": [*ends, "2000-02-29", "0001-02-29 BC", "5874897-12-31", *some(lambda: date(5_000_000))],
        "time": ["24:00", *some(time)],
        "timestamp": [*moments, *some(lambda: f"{date(290_000)} {time()}")],
        "timestamptz": [*moments, *some(lambda: f"{date(290_000)} {time()}")],
        "int2": some(lambda: signed(16)), "int4": some(lambda: signed(32)), "int8": some(lambda: signed(64)),
        "oid": some(lambda: signed(32)), "uuid": some(lambda: rng.randbytes(16).hex()), "bool": ["t", "f"],
        "name": ["", "é" * 40], "char(4)": ["", "é"], "text": ["", "\\x00", "a\nb", "x" * 126, "x" * 127],
    }


def record_values(pg, kind, texts):
    pg.db.execute(f"create table t (v {kind})")
    pg.db.execute(f"insert into t select unnest(%s::text[])::{kind}", [texts])
    values = pg.db.execute(STORED).fetchall()
    pg.db.execute("drop table t")
    return {"type": kind, "values": values}


def record_descriptions(pg):
    pg.db.execute(TABLE)
    pg.db.execute(ROW)
    pg.db.execute("comment on column d.id is E'first | line\\nsecond'")
    psql = [pg.bin / "psql", "-X", "-h", pg.dir, "-U", "postgres"]
    names = [column.name for column in pg.db.execute("table d").description]
    rows = pg.db.execute("select " + ", ".join(f"""format('%s', "{name.replace('"', '""')}")""" for name in names) + " from d")
    texts = {" ".join([*style, command]): output(*psql, *style, "-c", f"{command} d")
             for style in STYLES for command in ("\\d", "\\d+")}
    return {"page": pg.value("select encode(get_raw_page('d', 0), 'hex')"), "names": names, "rows": rows.fetchall(),
            "create": TABLE, "texts": texts}


if __name__ == "__main__":
    out, count = Path(sys.argv[1]), int(sys.argv[3]) if sys.argv[3:] else 120
    with Cluster(sys.argv[2]) as pg:
        pg.db.execute("set timezone = 'UTC'; set datestyle = 'ISO, MDY'")
        save(out / "values.json.gz", [record_values(pg, *each) for each in literals(random.Random(1), count).items()])
        save(out / "descriptions.json.gz", [record_descriptions(pg)])

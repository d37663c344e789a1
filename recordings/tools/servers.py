"""One way to talk to a PostgreSQL installation and to PGlite, which is the only 19 at hand."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from cluster import HERE, Cluster


def server(prefix):
    """`prefix` holds either bin/postgres, or a node_modules with PGlite in it."""
    return Native(prefix) if (Path(prefix) / "bin" / "postgres").exists() else Embedded(prefix)


class Native(Cluster):
    def run(self, sql):
        """Returns the notices that the statement raised."""
        notices = []
        handler = lambda notice: notices.append(notice.message_primary)
        self.db.add_notice_handler(handler)
        self.db.execute(sql)
        self.db.remove_notice_handler(handler)
        return "\n".join(notices)

    @contextmanager
    def old_transaction(self):
        with self.connect() as holder:
            holder.execute("begin isolation level repeatable read; select txid_current()")
            yield


class Embedded:
    def __init__(self, folder):
        self.folder = folder

    def __enter__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.node = subprocess.Popen(["node", HERE / "pglite.mjs"], cwd=self.folder, text=True, **pipes)
        self.version = self.value("show server_version")
        self.major = int(self.version[:2])
        return self

    def __exit__(self, *_):
        self.node.communicate()

    def run(self, sql):
        return self._ask(sql)["notices"]

    def value(self, sql):
        return self._ask(sql)["value"]

    @contextmanager
    def old_transaction(self):
        """There is one connection, so a prepared transaction holds the horizon."""
        self.run("begin; select txid_current(); prepare transaction 'old'")
        yield
        self.run("commit prepared 'old'")

    def _ask(self, sql):
        print(json.dumps(sql), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

"""Load the novels on a Dask cluster of two worker processes, and again with one of them killed.

Usage: uv run benchmarks/cluster.py DATA

Each export is compared with that of a load without a cluster. The client's share is of the CPU
time of all the Python processes: itself, the workers and the scheduler.
"""

import hashlib
import logging
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from threading import Timer

import psutil
from distributed import LocalCluster
from measuring import Run, new_server, plain_copy, valgraph

WORKER = ("--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard")


def loaded(corpus: Path, *options: str) -> tuple[Run, float, str]:
    """The load, its CPU time, and a hash of the export."""
    with new_server():
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run = valgraph("load", corpus, "--lang", "pl", *options)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        valgraph("export", "-o", export := corpus.with_name("export.jsonl"))
    with export.open("rb") as file:
        return run, seconds, hashlib.file_digest(file, "sha256").hexdigest()


def on_cluster(corpus: Path, expected: str, kill_after: float | None = None) -> float:
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with LocalCluster(n_workers=0, **local) as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *WORKER]
        environment = os.environ | {"POLARS_MAX_THREADS": "1"}
        workers = [
            psutil.Popen(command, env=environment, stderr=subprocess.DEVNULL) for _ in range(2)
        ]
        try:
            cluster.wait_for_workers(2)
            if kill_after:
                Timer(kill_after, workers[0].kill).start()
            before = time.process_time() + sum(sum(each.cpu_times()[:2]) for each in workers)
            run, client, export = loaded(corpus, "--scheduler", address)
            others = time.process_time() + sum(sum(each.cpu_times()[:2]) for each in workers)
        finally:
            for worker in workers:
                worker.kill()
    share = client / (client + others - before)
    print(
        f"a worker killed after {kill_after:.0f} s:" if kill_after else "two workers:",
        f"{run}; the client's share is {share:.0%};",
        f"the export is {'the same' if export == expected else 'DIFFERENT'}",
        flush=True,
    )
    return run.seconds


def main(data: Path) -> None:
    with plain_copy(data, "pl") as corpus:
        run, _, export = loaded(corpus)
        print(f"without a cluster: {run}", flush=True)
        on_cluster(corpus, export, kill_after=on_cluster(corpus, export) / 2)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

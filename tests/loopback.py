"""A real Dask scheduler and workers, each a process of its own that listens on 127.0.0.1 alone."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

PATIENCE = 60
# In place of `dask scheduler` and `dask worker`, so that no HTTP port is open to other machines.
SCHEDULER = """
import asyncio, sys, distributed
async def serve():
    places = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")
    async with distributed.Scheduler(**places, scheduler_file=sys.argv[1]) as scheduler:
        await asyncio.wait_for(scheduler.finished(), 900)
asyncio.run(serve())
"""
WORKER = """
import asyncio, sys, distributed
async def serve():
    places = dict(host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0", local_directory=sys.argv[2])
    async with distributed.Worker(sys.argv[1], **places, nthreads=1, death_timeout=60) as worker:
        await asyncio.wait_for(worker.finished(), 900)
asyncio.run(serve())
"""


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Loopback:
    def __init__(self, folder):
        self.folder, self.processes, self.workers, self.client = Path(folder), [], [], None

    def __enter__(self):
        from distributed import Client

        file = self.folder / "scheduler.json"
        try:
            self.scheduler = self._start(SCHEDULER, file)
            wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
            self.address = json.loads(file.read_text())["address"]
            self.client = Client(self.address, timeout=30, set_as_default=False)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        try:
            if self.client:
                self.client.close(timeout=5)
        finally:
            for process in self.processes:
                process.kill()
                process.wait()

    def have_workers(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) > count:
            self.end_worker()
        while len(self.workers) < count:
            self.workers.append(self._start(WORKER, self.address, self.folder))
        wait_until(lambda: len(self.client.nthreads()) == count)

    def end_worker(self):
        """Without warning."""
        self.workers.pop().kill()

    def _start(self, script, *arguments):
        paths = os.pathsep.join(filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]))
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            command = [sys.executable, "-c", script, *map(str, arguments)]
            process = subprocess.Popen(command, env=os.environ | {"PYTHONPATH": paths}, stdout=log, stderr=log)
        self.processes.append(process)
        return process

"""Runs one fuzzer for so many seconds of processor time, and starts it again after each crash.

usage: run.py PROGRAM FOLDER SECONDS
"""

import math
import os
import random
import re
import resource
import subprocess
import sys
from pathlib import Path

# Each start replays the inputs that it is given, so one that follows a crash takes the seeds and only this many others.
MOST_REPLAYED = 150
FLAGS = ["-print_final_stats=1", "-max_len=200000", "-timeout=0", "-rss_limit_mb=4096", "-malloc_limit_mb=2100"]


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(program: Path, folder: Path, seconds: int) -> str:
    """Returns what it printed."""
    corpus, shelf = folder / "corpus", folder / "shelf"
    corpus.mkdir(parents=True, exist_ok=True)
    shelf.mkdir(exist_ok=True)
    found = [file for file in [*corpus.iterdir(), *shelf.iterdir()] if not file.name.startswith("seed-")]
    random.shuffle(found)
    for place, file in enumerate(found):
        file.rename((corpus if place < MOST_REPLAYED else shelf) / file.name)

    log = folder / f"{len(list(folder.glob('*.log'))) + 1}.log"
    with log.open("wb") as output:
        subprocess.run(
            [program, *FLAGS, "corpus"],
            cwd=folder,
            stderr=output,
            env=os.environ | {"UBSAN_OPTIONS": "print_stacktrace=1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, resource.RLIM_INFINITY)),
            check=False,
        )
    return log.read_text(errors="replace")


def main() -> int:
    program, folder, seconds = Path(sys.argv[1]).resolve(), Path(sys.argv[2]), int(sys.argv[3])
    executions = faults = 0
    while (left := seconds - processor_time()) > 0:
        printed = run_once(program, folder, math.ceil(left))
        executions += sum(map(int, re.findall(r"number_of_executed_units: (\d+)", printed)))
        faults += printed.count("SUMMARY: ")
        if "INITED" not in printed:
            print(f"{program.name} did not get through its corpus")
            faults += 1
            break
    print(f"{program.name}: {processor_time():.0f} s, {executions} executions, {faults} faults; see {folder}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

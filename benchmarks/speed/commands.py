"""Commands run in turn on fixed cores, with what each took. It needs Linux."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))

# Both sides of a cold start get the bytecode cache that an installed package has.
_ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"},
    "OMP_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    # CPU time divided by wall time. If it is well under 1, the command had to wait for its core.
    busy_cores: float
    versions: str = ""


@dataclass(frozen=True)
class Command:
    """One that `times_itself` prints stopwatch.py's report. Any other is timed from outside."""

    words: list[object]
    cores: int = 1
    times_itself: bool = False
    needs_warming: bool = False
    # A folder whose discourse_plugins is imported in place of the installed one.
    package: Path | None = None

    def run(self) -> Run:
        words = [str(word) for word in self.words]
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                words,
                stdout=output,
                stderr=errors,
                env=_ENVIRONMENT | ({"PYTHONPATH": str(self.package)} if self.package else {}),
                preexec_fn=lambda: os.sched_setaffinity(0, CORES[-self.cores :]),
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            if process.returncode:
                sys.exit(f"{' '.join(words)} failed:\n{errors.read().decode(errors='replace')}")
            reported = json.load(output) if self.times_itself else {"seconds": seconds}
        return Run(
            peak_megabytes=usage.ru_maxrss * 1024 / 1e6,
            busy_cores=(usage.ru_utime + usage.ru_stime) / seconds,
            **reported,
        )


def run_in_turn(commands: dict[str, Command], repeats: int) -> dict[str, list[Run]]:
    """Each round runs every command, so that a slow spell of the machine affects them all."""
    for command in commands.values():
        if command.needs_warming:
            command.run()
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for round in range(1, repeats + 1):
        for name, command in commands.items():
            runs[name].append(command.run())
            print(f"round {round}, {name}: {runs[name][-1].seconds:.2f} s", file=sys.stderr)
    return runs

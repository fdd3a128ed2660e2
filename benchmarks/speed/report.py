"""The runs as Markdown: the machine, each side's medians, and the ratios between them."""

from __future__ import annotations

import platform
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from commands import CORES, Run

Runs = dict[str, list[Run]]

# Each ratio's measure, the quantity that it compares, its numerator and its denominator.
RATIOS = [
    ("Words a second, against dipo", "seconds", "dipo", "ours"),
    ("Words a second, against the earlier release", "seconds", "release", "ours"),
    ("Our time over the bare encoder's", "seconds", "ours", "bare encoder"),
    ("Cold start to a first result, over importing torch", "seconds", "cold start", "import torch"),
    ("The long document over the short one: time", "seconds", "long document", "short document"),
    ("The same: peak memory", "peak_megabytes", "long document", "short document"),
    ("Two cores over one, on many documents", "seconds", "one core", "two cores"),
    ("Two cores over one, on one document", "seconds", "short document", "shared document"),
]
_ENOUGH_OF_A_CORE = 0.85


def report_lines(runs: Runs, words: dict[str, int]) -> Iterator[str]:
    yield f"{_processor()}; Python {platform.python_version()}."
    yield from (f"- {name}: {each[0].versions}" for name, each in runs.items() if each[0].versions)
    yield "\n| Side, medians | Words | Seconds | Words a second | Peak MB | Busy cores |"
    yield "|---|---|---|---|---|---|"
    for name, each in runs.items():
        seconds, megabytes, cores = (
            _median(each, field) for field in ("seconds", "peak_megabytes", "busy_cores")
        )
        size, rate = (
            (f"{words[name]:,}", f"{words[name] / seconds:,.0f}") if name in words else "--"
        )
        yield f"| {name} | {size} | {seconds:.2f} | {rate} | {megabytes:,.0f} | {cores:.2f} |"
    yield "\n| Measure | Ratio of medians | Lowest and highest round |"
    yield "|---|---|---|"
    for measure, field, above, below in RATIOS:
        if above in runs and below in runs:
            pairs = zip(runs[above], runs[below], strict=True)
            rounds = [getattr(one, field) / getattr(other, field) for one, other in pairs]
            ratio = _median(runs[above], field) / _median(runs[below], field)
            yield f"| {measure} | {ratio:.3g} | {min(rounds):.3g} to {max(rounds):.3g} |"
    waited = [name for name in runs if _median(runs[name], "busy_cores") < _ENOUGH_OF_A_CORE]
    if waited:
        yield f"\nThese sides were kept waiting, so their times are too high: {', '.join(waited)}."


def _median(runs: list[Run], field: str) -> float:
    return median(getattr(run, field) for run in runs)


def _processor() -> str:
    info = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(.+?)\s*: (.*)", info, re.MULTILINE))
    name = fields.get("model name", platform.machine())
    if "cpu family" in fields:
        name += f" (family {fields['cpu family']}, model {fields['model']})"
    description = f"{name}, {'with' if 'vnni' in info else 'without'} VNNI"
    siblings = {
        Path(f"/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list").read_text()
        for core in CORES[-2:]
    }
    if len(CORES) > 1 and len(siblings) == 1:
        description += ", the two cores being threads of one physical core"
    return description

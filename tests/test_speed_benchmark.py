"""The benchmark's machinery. No test depends on a time that it measures."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SPEED = ROOT / "benchmarks" / "speed"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark needs Linux")


def test_a_ratio_is_of_medians_and_a_busy_machine_is_named(monkeypatch):
    monkeypatch.syspath_prepend(SPEED)
    report = importlib.import_module("report")
    runs = {
        "ours": [report.Run(seconds, 100, 1.0) for seconds in (2, 1, 4)],
        "dipo": [report.Run(seconds, 100, 0.5) for seconds in (20, 30, 16)],
    }
    text = "\n".join(report.report_lines(runs, {"ours": 5000}))
    assert "| ours | 5,000 | 2.00 | 2,500 | 100 | 1.00 |" in text
    assert "| Words a second, against dipo | 10 | 4 to 30 |" in text
    assert text.endswith("too high: dipo.")


def test_a_trial_run_reports_the_measures_that_were_chosen(tiny_encoder):
    options = ["--only", "encoder", "long", "--repeats", "1", "--fraction", "0.002"]
    command = [sys.executable, SPEED, ROOT / "fixtures/gum", *options, "--encoder", tiny_encoder]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "| short document | 100 |" in result.stdout
    assert "| long document | 1,000 |" in result.stdout
    assert re.findall(r"\| (.+?) \| [\d.e+]+ \| \S+ to", result.stdout) == [
        "Our time over the bare encoder's",
        "The long document over the short one: time",
        "The same: peak memory",
    ]

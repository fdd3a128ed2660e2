"""`discourse parse` as a real process: pipes, signals, terminals and memory."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pytest

from discourse_plugins.cli.resume import RECORD
from discourse_plugins.cli.workers import BACKLOG
from discourse_plugins.runtime.locate import BUNDLED
from discourse_plugins.runtime.manifest import MANIFEST
from discourse_plugins.runtime.model_folder import ENCODER

PARSE = [sys.executable, "-m", "discourse_plugins", "parse"]
SENTENCE = "Ana left early to catch her train, but it was late. "
PATIENCE = 120  # seconds before a hang is called one
# More than two workers may read ahead.
LINES = 2 * BACKLOG + 6

each_way = pytest.mark.parametrize("jobs", ["--jobs=1", "--jobs=2"])


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start():
    """Starts the command on lines from a pipe that stays open, so that it cannot finish."""
    processes = []

    def start(*arguments, lines=LINES):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen(
            [*PARSE, "-", *arguments],
            **pipes,
            bufsize=0,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        process.stdin.write(json_lines(lines))
        return process

    yield start
    for process in processes:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)


def json_lines(count):
    return "".join(json.dumps({"text": SENTENCE * (n % 9)}) + "\n" for n in range(count)).encode()


def parse(*arguments, stdin=b"", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([*PARSE, *arguments], input=stdin, timeout=PATIENCE, **options)


def parse_after(code, *arguments):
    """The command line that runs `code` and then the command."""
    main = f"{code}; from discourse_plugins.cli.main import main; main()"
    return [sys.executable, "-c", main, "parse", *arguments]


def last_words(process):
    """Workers share standard error, so it ends only when all of them have."""
    return process.communicate(timeout=PATIENCE)[1]


@each_way
def test_each_result_comes_while_the_input_pauses(start, jobs):
    process = start(jobs, lines=0)
    for id in ("stdin", "stdin-2", "stdin-3"):
        process.stdin.write(json_lines(1))
        assert select.select([process.stdout], [], [], PATIENCE)[0]
        assert json.loads(process.stdout.readline())["id"] == id
    assert (last_words(process), process.returncode) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_killed_worker_is_reported_while_the_input_pauses(start):
    process = start("--jobs=2", lines=1)
    process.stdout.readline()
    workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    os.kill(int(workers[0]), signal.SIGKILL)
    assert process.wait(PATIENCE) == 1
    (message,) = last_words(process).splitlines()
    assert message.startswith(b"error: a worker process died")


@pytest.mark.parametrize(
    ("redirection", "message"),
    [
        ("a.jsonl >&-", b"error: standard output: cannot be written: it is closed.\n"),
        ("- -o out <&-", b"error: standard input: cannot be read: it is closed.\n"),
    ],
)
def test_a_closed_standard_stream_gives_one_line(redirection, message):
    Path("a.jsonl").write_bytes(json_lines(3))
    script = f'"$0" -m discourse_plugins convert {redirection}'
    result = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True)
    assert (result.returncode, result.stderr) == (1, message)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="the system has no /dev/full")
@pytest.mark.parametrize("command", ["view a.jsonl", "score a.jsonl a.jsonl"])
def test_every_command_names_what_a_full_disk_stopped(command):
    Path("a.jsonl").write_text('{"edus": ["We left."]}')
    with open("/dev/full", "wb") as full:
        result = subprocess.run(
            [*PARSE[:-1], *command.split()], stdout=full, stderr=subprocess.PIPE, text=True
        )
    message = "error: standard output: cannot be written: No space left on device.\n"
    assert (result.returncode, result.stderr) == (1, message)


@each_way
def test_ctrl_c_ends_it_quietly(start, jobs):
    process = start(jobs)
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    process.wait(PATIENCE)  # with its input still open
    assert (last_words(process), process.returncode) == (b"", 130)


@each_way
def test_a_closed_pipe_ends_it_quietly(start, jobs):
    process = start(jobs)
    process.stdout.readline()
    process.stdout.close()
    with suppress(BrokenPipeError):
        process.stdin.write(json_lines(6))
    assert (last_words(process), process.returncode) == (b"", 128 + signal.SIGPIPE)


@each_way
def test_killed_and_resumed_equals_unbroken(start, jobs):
    process = start(jobs, "-o", "broken")
    lines, deadline = json_lines(LINES + 3), time.monotonic() + PATIENCE
    while not Path("broken/stdin-2.json").exists():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)
    process.kill()
    assert last_words(process) == b""
    assert parse("-", jobs, "-o", "broken", "--resume", stdin=lines).returncode == 0
    parse("-", "-o", "whole", stdin=lines)
    broken, whole = (
        {file.name: file.read_bytes() for file in Path(name).iterdir()}
        for name in ("broken", "whole")
    )
    assert (broken, len(whole.keys() - {RECORD})) == (whole, LINES + 3)


def test_workers_that_are_spawned_as_on_macos_and_windows():
    command = parse_after("import multiprocessing as m; m.set_start_method('spawn')", "-", "-j2")
    spawned = subprocess.run(command, input=json_lines(4), capture_output=True, timeout=PATIENCE)
    assert (spawned.stdout, spawned.stderr) == (parse("-", stdin=json_lines(4)).stdout, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="the system has no /dev/full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_behind_standard_output(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with open("/dev/full", "wb") as full:
        result = parse("-", stdin=json_lines(3), stdout=full)
    message = b"error: standard output: cannot be written: No space left on device.\n"
    assert (result.returncode, result.stderr) == (1, message)


@each_way
@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        (ENCODER, b"half", b"encoder.onnx: the model's file is damaged"),
        (MANIFEST, b'{"format": "discourse_plugins model", "version": 99}', b"Upgrade"),
    ],
)
def test_a_damaged_or_newer_model_ends_the_run_with_one_message(name, data, message, jobs):
    Path("model").mkdir()
    Path("model", name).write_bytes(data)
    for file in BUNDLED.iterdir():
        if file.name != name:
            Path("model", file.name).symlink_to(file)
    result = parse("-", "--model", "model", jobs, stdin=b'{"text": "Hi"}\n' * 5)
    assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (1, b"", 1)
    assert message in result.stderr


@each_way
def test_long_work_shows_progress_on_a_terminal_alone(jobs):
    Path("a.txt").write_text(SENTENCE * 40)
    no_delay = "from discourse_plugins.cli import progress; progress.DELAY_SECONDS = 0"
    command = parse_after(no_delay, "a.txt", jobs)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    shown = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, timeout=PATIENCE)
    os.close(terminal)
    drawn = os.read(screen, 4096)
    os.close(screen)
    assert b"/2.08k" in drawn
    piped = subprocess.run(command, capture_output=True, timeout=PATIENCE)
    assert (piped.stdout, piped.stderr) == (shown.stdout, b"")


def test_a_short_run_imports_no_heavy_library():
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    result = subprocess.run(
        parse_after(report, "-"), input=SENTENCE, capture_output=True, text=True
    )
    heavy = {"torch", "transformers", "allennlp", "scipy", "huggingface_hub", "jinja2", "tqdm"}
    assert set(result.stderr.split()) & {*heavy, "onnxruntime"} == {"onnxruntime"}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_50000_words_on_one_thread_in_bounded_memory(start, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")  # which would start a thread of its own
    text = SENTENCE * 4550
    process = start(lines=0)
    process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
    with open(process.stdout.fileno(), closefd=False) as output:
        result = json.loads(output.readline())
    status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    status = {name: value.split() for name, value in (line.split(":", 1) for line in status)}
    assert " ".join(text[start:end] for start, end in result["edus"]).count("late") == 4550
    assert len(result["rst"]) == len(result["edus"]) - 1
    assert status["Threads"] == ["1"]
    assert int(status["VmHWM"][0]) < 1_000_000  # kB

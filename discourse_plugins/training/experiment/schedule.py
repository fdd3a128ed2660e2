"""Carrying out the runs that are not finished yet, several at a time."""

from __future__ import annotations

import shutil
import zipfile
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Protocol

from discourse_plugins.errors import DiscourseError, ModelError
from discourse_plugins.formats.files import write_document
from discourse_plugins.formats.text import write_atomically
from discourse_plugins.structures.document import Document
from discourse_plugins.training.experiment.plan import Plan, Run

Say = Callable[[str], None]

_POLL_SECONDS = 5


class Runner(Protocol):
    """The steps of a run. Each raises DiscourseError if it fails."""

    def train(self, run: Run, recover: bool) -> None: ...

    def predict(self, run: Run, output: Path) -> None: ...

    def gold(self, run: Run) -> Iterable[Document]: ...

    def stop(self) -> None:
        """End the steps in progress, and start no more."""


def carry_out(plan: Plan, runner: Runner, jobs: int, say: Say) -> None:
    """Finish every run. One that fails does not stop the others; ModelError is raised after."""
    runs = plan.runs
    waiting = [run for run in runs if not run.finished]
    done, failed = len(runs) - len(waiting), []
    say(f"{done} of {len(runs)} runs are finished")
    epochs = {run.folder: _epochs_done(run) for run in waiting}
    with ThreadPoolExecutor(jobs) as pool:
        pending = {pool.submit(_finish, run, runner, say): run for run in waiting}
        try:
            while pending:
                ended, _ = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
                for future, run in list(pending.items()):
                    if future in ended:
                        del pending[future]
                        try:
                            future.result()
                        except DiscourseError as error:
                            failed.append(str(run))
                            say(f"{run}: failed: {error}")
                        else:
                            done += 1
                            say(f"{run}: finished ({done} of {len(runs)})")
                    elif (epoch := _epochs_done(run)) > epochs[run.folder]:
                        epochs[run.folder] = epoch
                        limit = run.config.get("trainer", {}).get("num_epochs")
                        say(f"{run}: epoch {epoch}" + (f" of {limit}" if limit else ""))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            runner.stop()
            raise
    if failed:
        raise ModelError(
            f"{len(failed)} of {len(runs)} runs failed: {', '.join(failed)}",
            remedy="Mend the cause and repeat the command; finished runs are kept.",
        )


def _finish(run: Run, runner: Runner, say: Say) -> None:
    # The gold documents are read first, so that a wrong path fails before hours of training.
    gold = "".join(map(write_document, runner.gold(run)))
    if not run.predicted.is_file():
        if run.trained_mark.exists() and not run.archive.exists():
            raise ModelError(
                f"the archive was deleted, so the {run.split} split cannot be predicted",
                remedy="Put it back, or delete its folder to train this run again.",
                file=run.archive,
            )
        if not run.trained_mark.exists():
            recover = _prepare_folder(run)
            say(f"{run}: {'resuming' if recover else 'training'}, log in {run.log}")
            runner.train(run, recover)
            run.trained_mark.touch()
        say(f"{run}: predicting")
        draft = run.predicted.with_suffix(".part")
        runner.predict(run, draft)
        draft.replace(run.predicted)
    write_atomically(run.gold, gold)


def _prepare_folder(run: Run) -> bool:
    """Keep a stopped run if AllenNLP can recover it, and else empty its folder."""
    usable = False
    # AllenNLP's default checkpointer can leave half a file. A checkpoint is a zip file, whose index
    # is written last, so one that opens is whole.
    for point in {path.name.partition("_state_")[2] for path in run.folder.glob("*_state_*.th")}:
        files = [run.folder / f"{part}_state_{point}" for part in ("model", "training")]
        if all(map(zipfile.is_zipfile, files)):
            usable = True
        else:
            for file in files:
                file.unlink(missing_ok=True)
    best = run.folder / "best.th"
    if usable and (not best.exists() or zipfile.is_zipfile(best)):
        return True
    if run.folder.exists():
        shutil.rmtree(run.folder)
    return False


def _epochs_done(run: Run) -> int:
    return len(list(run.folder.glob("metrics_epoch_*.json")))

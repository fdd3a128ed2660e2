"""The `discourse` command. Each subcommand is a function in a module of the same name."""

from __future__ import annotations

import importlib
import sys
from typing import Annotated

import typer

from discourse_plugins.cli.terminal import ReaderGone, print_message
from discourse_plugins.errors import DiscourseError

COMMANDS = ("parse", "table", "chunk", "convert", "score", "view", "export", "experiment")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version  # it would slow every start

        print(version("discourse_plugins"))
        raise typer.Exit


_VersionOption = Annotated[
    bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
]


def build_app(commands: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

    @app.callback()
    def discourse(version: _VersionOption = False) -> None:
        """RST trees, PDTB relations and coreference."""

    for name in commands:
        app.command(name)(getattr(importlib.import_module(f"{__package__}.{name}"), name))
    return app


def main() -> None:
    # Importing only the subcommand that was asked for keeps the start quick.
    asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        build_app(asked or COMMANDS)(prog_name="discourse")
    except (DiscourseError, OSError) as error:
        print_message(f"error: {error}")
        sys.exit(1)
    except ReaderGone:
        # This is the status that a shell reports for SIGPIPE. The signal itself stays ignored,
        # because a write to a dead worker's pipe raises it too, and that needs a message.
        sys.exit(141)
    except KeyboardInterrupt:  # during the imports; after them Typer does the same
        sys.exit(130)

"""The command line. Every command is a thin call into the library.

The commands' docstrings and the help of their options are also the manual's docs/commands.md. After
changing one, run scripts/make_reference.py, which explains how to lay them out.
"""

import io
import sys
from typing import Annotated

import typer

from valgraph.cli import (
    concordance_command,
    curate_commands,
    db_commands,
    edit_command,
    evaluate_command,
    load_commands,
    lookup_commands,
    suggest_command,
)
from valgraph.cli.terminal import say
from valgraph.model.errors import ValgraphError
from valgraph.support.tracing import traced

app = typer.Typer(
    help="Semantic valence dictionaries from parsed corpora, kept in Neo4j.",
    epilog="Begin with `valgraph demo`. `valgraph COMMAND --help` explains any command.",
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(load_commands.app)
app.add_typer(lookup_commands.app)
app.add_typer(concordance_command.app)
app.add_typer(evaluate_command.app)
app.add_typer(edit_command.app)
app.add_typer(suggest_command.app)
app.add_typer(curate_commands.app, name="curate")
app.add_typer(db_commands.app, name="db")


@app.callback()
def before_any_command(
    context: typer.Context,
    trace: Annotated[
        bool, typer.Option("--trace", help="Print each query that reads, to standard error.")
    ] = False,
) -> None:
    """Act on the options that come before the command."""
    if trace:
        context.with_resource(traced(lambda query, given: say(f"{query}// with {given}\n")))


def main() -> None:
    """Run a command. A ValgraphError or an OSError ends it with one message and an exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # By default, a thread that returns from numpy or polars waits 5 ms for the interpreter's lock.
    sys.setswitchinterval(0.0002)
    try:
        app()
    except (ValgraphError, OSError) as error:
        say(f"Error: {error}")
        sys.exit(getattr(error, "exit_code", 1))

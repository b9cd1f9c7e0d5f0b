"""The command line. Every command is a thin call into the library."""

import io
import sys

import typer

from valgraph.cli import database, evaluating, loading, looking
from valgraph.model.errors import ValgraphError

app = typer.Typer(
    help="Semantic valence dictionaries from parsed corpora, kept in Neo4j.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(loading.app)
app.add_typer(looking.app)
app.add_typer(evaluating.app)
app.add_typer(database.app, name="db")


def main() -> None:
    """Run a command, and turn any error of ours into one message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except (ValgraphError, OSError) as error:
        from valgraph.cli.terminal import say

        say(f"Error: {error}")
        sys.exit(getattr(error, "exit_code", 1))

"""The commands that only read the lexicon."""

import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from valgraph.cli import options, reports
from valgraph.cli.options import open_lexicon
from valgraph.cli.terminal import say
from valgraph.model.errors import InputError, ValgraphError
from valgraph.model.report import Reading

app = typer.Typer()

Port = Annotated[
    int | None,
    Option(min=0, max=65535, help="The dashboard's port; by default 8501 or a free one."),
]
NoBrowser = Annotated[
    bool, Option("--no-browser", help="Print the dashboard's address without opening it.")
]
RowFormat = Annotated[
    Literal["table", "json", "csv"], Option("--format", help="How to print the rows.")
]


@app.command()
def show(
    verb: Annotated[list[str], Argument(metavar="VERB", help="A lemma, perhaps with się.")],
    lang: options.AnyLang = None,
    everything: Annotated[
        bool, Option("--all", help="Also the rare schemata, frames and categories.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Why each schema was kept or dropped.")
    ] = False,
) -> None:
    """Print a verb's entry."""
    from valgraph.cli.display import print_entry, print_verdicts

    with open_lexicon() as lexicon:
        entry = lexicon.entry(" ".join(verb), lang)
    if explain:
        print_verdicts(entry)
    else:
        print_entry(entry, everything)


@app.command()
def query(
    cypher: Annotated[
        str | None, Argument(metavar="CYPHER|NAME", help="A query, or the name of one.")
    ] = None,
    listing: Annotated[bool, Option("--list", help="List the named queries.")] = False,
    param: Annotated[
        list[str] | None, Option(metavar="K=V", help="A parameter; V is JSON or plain text.")
    ] = None,
    row_format: RowFormat = "table",
    timeout: Annotated[
        float, Option(min=0.001, max=1e6, help="Give up after so many seconds.")
    ] = 60,
    max_rows: Annotated[int, Option(min=1, max=10**12, help="Refuse a longer result.")] = 100_000,
    write: Annotated[bool, Option("--write", help="Allow the query to write.")] = False,
) -> None:
    """Run Cypher that only reads, unless told otherwise."""
    from valgraph.cli.display import print_rows

    with open_lexicon() as lexicon:
        if listing:
            rows = [
                {"name": name, "question": text} for name, text in lexicon.named_queries().items()
            ]
        elif cypher is None:
            raise InputError("give a query, or --list to see the named ones")
        else:
            rows = lexicon.query(
                cypher,
                dict(map(_parameter, param or [])),
                timeout=timeout,
                max_rows=max_rows,
                write=write,
            )
    print_rows(rows, row_format)


def _parameter(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise InputError(f"--param {assignment} lacks a value; write it as NAME=VALUE")
    with suppress(ValueError):
        return name, json.loads(value)
    return name, value


@app.command()
def export(
    export_format: Annotated[
        Literal["jsonl"], Option("--format", help="The file format.")
    ] = "jsonl",
    output: options.Output = None,
    lang: options.AnyLang = None,
) -> None:
    """Write the lexicon for other programs."""
    with open_lexicon() as lexicon:
        lexicon.export(output, export_format, lang)


@app.command()
def annotate(
    paths: options.Paths,
    lang: options.Lang,
    parser: options.Parser = None,
    strict: options.Strict = False,
) -> None:
    """Print a corpus as CoNLL-U with schemata, slots and categories in MISC."""
    reading = Reading()
    with open_lexicon() as lexicon:
        for text in lexicon.annotate(paths, lang, parser=parser, strict=strict, reading=reading):
            sys.stdout.buffer.write(text.encode())
    for warning in reports.warnings(reading):
        say(warning)


@app.command()
def concordance(
    verb: Annotated[str, Argument(help="A lemma, perhaps with się; _ for any verb.")],
    paths: options.Paths,
    lang: Annotated[
        str | None, Option(metavar="CODE", help="By default, the lexicon's only language.")
    ] = None,
    schema: Annotated[
        str | None, Option(metavar="SLOTS", help="Only uses with this schema.")
    ] = None,
    filler: Annotated[
        str | None, Option(metavar="LEMMA", help="Only uses with this word in a slot.")
    ] = None,
    parser: options.Parser = None,
    row_format: RowFormat = "table",
) -> None:
    """List every use of a verb, a schema or a filler in a corpus."""
    from valgraph.cli.display import print_hits

    reading = Reading()
    with open_lexicon() as lexicon:
        hits = lexicon.concordance(
            None if verb == "_" else verb,
            paths,
            lang,
            schema=schema,
            filler=filler,
            parser=parser,
            reading=reading,
        )
        print_hits(hits, row_format)
    for warning in reports.warnings(Reading(skipped=reading.skipped, faults=reading.faults)):
        say(warning)


@app.command()
def dashboard(
    port: Port = None,
    no_browser: NoBrowser = False,
    host: Annotated[
        str, Option(help="The address to listen on. The dashboard has no login.")
    ] = "127.0.0.1",
) -> None:
    """Browse the lexicon."""
    with open_lexicon() as lexicon:
        lexicon.settings()  # a database that cannot be reached is told of here, not on a page
    serve(host, port, not no_browser)


def serve(
    host: str = "127.0.0.1",
    port: int | None = None,
    browser: bool = True,
    page: Mapping[str, str] | None = None,
) -> None:
    """Run the dashboard until Ctrl-C."""
    import webbrowser
    from urllib.parse import urlencode

    from valgraph import launcher

    with suppress(KeyboardInterrupt), launcher.dashboard(host, port) as (address, process):
        url = f"{address}?{urlencode(page)}" if page else address
        say(f"The dashboard is at {url} (Ctrl-C stops it)")
        if browser:
            webbrowser.open(url)
        if process.wait() != 0:
            raise ValgraphError("the dashboard stopped")

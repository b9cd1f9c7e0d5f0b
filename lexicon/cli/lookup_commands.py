"""The commands that look things up, and the one that serves the dashboard."""

import shlex
import sys
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import urlencode

import typer
from msgspec.structs import asdict
from typer import Argument, Option

from valgraph import jobs
from valgraph.cli import options
from valgraph.cli.options import RowFormat, open_lexicon, read_lexicon
from valgraph.cli.terminal import print_rows, say
from valgraph.model.curation.suggestions import Asking, asking_from
from valgraph.model.errors import InputError, ValgraphError
from valgraph.model.loading.report import Reading
from valgraph.support.limits import MIN_USES, QUERY_ROWS, QUERY_SECONDS
from valgraph.support.text.rows import parameter
from valgraph.views import reports, summaries
from valgraph.views.formats import Format

app = typer.Typer()

Port = Annotated[
    int | None,
    Option(min=0, max=65535, help="The dashboard's port; by default 8501 or a free one."),
]
NoBrowser = Annotated[
    bool, Option("--no-browser", help="Print the dashboard's address without opening it.")
]


@app.command()
@options.shared(options.GROUPING)
def show(
    verb: Annotated[
        list[str], Argument(metavar="VERB", help="A lemma, perhaps with się; or an idiom.")
    ],
    lang: options.AnyLang = None,
    everything: Annotated[bool, Option("--all", help="Also all that is rare.")] = False,
    frames: Annotated[
        bool, Option("--frames", help="The analysis: schemata, compound frames and evidence.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Why each schema was kept or dropped.")
    ] = False,
    **grouping: Any,
) -> None:
    """Print a verb's entry, or what another method, rho or percentile would make of its frames."""
    from valgraph.cli.display import print_entry, print_frames, print_partners, print_verdicts
    from valgraph.model.grammar.slots import without_accents

    with read_lexicon() as lexicon:
        if all(value is None for value in grouping.values()):
            entry = lexicon.entry(" ".join(verb), lang)
        else:
            entry = lexicon.preview(" ".join(verb), lang, **grouping)
            frames = True
        # An idiom or a verb with its marker is only a part, which a whole partner would dwarf.
        is_whole = without_accents(" ".join(verb)) == without_accents(entry.lemma)
        documents, partners = lexicon.cited(entry), lexicon.partners(entry) if is_whole else []
    if explain:
        print_verdicts(entry)
    elif frames:
        print_frames(entry, everything, documents)
        print_partners([entry, *partners])
    else:
        print_entry(entry, everything, documents)


@app.command()
def find(
    pattern: Annotated[
        list[str], Argument(metavar="PATTERN", help="Such as na, wino or np:dat=person.")
    ],
    lang: options.AnyLang = None,
    limit: Annotated[int, Option(min=1, max=10**9, help="The most rows to print.")] = 100,
    row_format: RowFormat = "table",
) -> None:
    """List the verbs and schemata that fit a pattern."""
    typed = " ".join(pattern)
    with read_lexicon() as lexicon:
        found = lexicon.finding(typed, lang, limit)
    rows = [asdict(match) for match in found.matches]
    if row_format == "table":
        for row in rows:
            row |= {"verb": row.pop("headword"), "at_most": "yes" * row["at_most"]}
            del row["idiom"]
    print_rows(rows, row_format)
    say(" ".join(found.remarks(typed)) + " --limit gives more." * (found.total > limit))
    if found.suggestions:
        say(f"Did you mean {' or '.join(found.suggestions)}?")


@app.command()
def compare(
    first: Annotated[str, Argument(metavar="A", help="A source, a verb, or a value of --by.")],
    second: Annotated[str, Argument(metavar="B", help="Another of the same kind.")],
    verbs: Annotated[
        bool, Option("--verbs", help="They are verbs, though sources have these names.")
    ] = False,
    by: Annotated[
        str | None,
        Option(metavar="FIELD", help="They are values of this field of documents, such as year."),
    ] = None,
    verb: Annotated[
        str | None, Option(metavar="LEMMA", help="For sources or --by: every schema of this verb.")
    ] = None,
    min_uses: Annotated[
        float, Option(min=0, help="For sources or --by: only verbs with so many uses in both.")
    ] = MIN_USES,
    lang: options.AnyLang = None,
    row_format: RowFormat = "table",
) -> None:
    """Compare the schemata of two verbs, or of the verbs in two sources or sets of documents."""
    from valgraph.cli.display import print_differences

    with read_lexicon() as lexicon:
        names = {source.name for source in lexicon.sources()}
        if by:
            found = lexicon.compare_documents(by, first, second, lang, verb=verb, min_uses=min_uses)
        elif verb or (not verbs and names & {first, second}):
            found = lexicon.compare_sources(first, second, verb=verb, min_uses=min_uses)
        else:
            found = lexicon.compare_verbs(first, second, lang)
    print_differences(found, first, second, row_format)
    if by and found:
        say(summaries.unit(found))


@app.command()
def distances(lang: options.AnyLang = None, row_format: RowFormat = "table") -> None:
    """Print the distance between any two noun categories."""
    with read_lexicon() as lexicon:
        matrix = lexicon.distances(lang)
    print_rows([{"category": name} | row for name, row in matrix.items()], row_format)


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
    ] = QUERY_SECONDS,
    max_rows: Annotated[
        int, Option(min=1, max=10**12, help="Refuse a longer result.")
    ] = QUERY_ROWS,
    write: Annotated[bool, Option("--write", help="Allow the query to write.")] = False,
) -> None:
    """Run Cypher that only reads, unless told otherwise."""
    if listing:
        rows = [
            {
                "name": name,
                "question": each.question,
                "for example": " ".join(
                    f"--param {shlex.quote(f'{key}={value}')}"
                    for key, value in each.example.items()
                ),
            }
            for name, each in open_lexicon().named_queries().items()
        ]
    elif cypher is None:
        raise InputError("give a query, or --list to see the named ones")
    else:
        given = dict(map(_parameter, param or []))
        with read_lexicon() as lexicon:
            rows = lexicon.query(cypher, given, timeout=timeout, max_rows=max_rows, write=write)
            if named := lexicon.named_queries().get(cypher):
                for name in sorted(given.keys() - {"lang", *named.example}):
                    say(f"This query takes no {name}, so that changes nothing.")
            if not rows and (why := lexicon.why_no_rows(cypher, given)):
                say(why)
    print_rows(rows, row_format)


def _parameter(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise InputError(f"--param {assignment} lacks a value; write it as NAME=VALUE")
    return name, parameter(value)


@app.command()
def export(
    export_format: Annotated[
        Format | None,
        Option("--format", help="By default, what the ending of -o tells, or else jsonl."),
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
    lang: options.AnyLang = None,
    verbs: Annotated[
        list[str] | None, Option("--verb", metavar="VERB", help="Only this verb. May be repeated.")
    ] = None,
    uses: Annotated[
        bool, Option("--uses", help="A row for each use of a verb, as tsv, csv or parquet.")
    ] = False,
    accepted: Annotated[
        bool, Option("--accepted", help="Only accepted and added schemata: a gold dictionary.")
    ] = False,
    reviewed: Annotated[
        bool, Option("--reviewed", help="Only the reviewed entries, whole.")
    ] = False,
    without_sentences: Annotated[
        list[str] | None,
        Option(metavar="SOURCE", help="Leave out this source's sentences. May be repeated."),
    ] = None,
    title: Annotated[str, Option(help="For html and tei: the dictionary's title.")] = "",
    credits: Annotated[str, Option(help="For html and tei: who made it and its corpora.")] = "",
    licence: Annotated[str, Option(help="For html and tei: the terms of its use.")] = "",
    json_schema: Annotated[
        bool, Option("--json-schema", help="Print the JSON Schema of a line of jsonl instead.")
    ] = False,
) -> None:
    """Write the lexicon for people or for other programs."""
    from valgraph import exports

    if json_schema:
        exports.write_json_schema(output, force)
        return
    with open_lexicon() as lexicon:
        lexicon.export(
            output,
            export_format,
            lang,
            verbs=verbs or None,
            uses=uses,
            accepted=accepted,
            reviewed=reviewed,
            without_sentences=without_sentences or (),
            force=force,
            title=title,
            credits=credits,
            licence=licence,
        )


@app.command()
@options.shared(options.PARSING)
def annotate(paths: options.Paths, lang: options.Lang, **parsing: Any) -> None:
    """Print a corpus as CoNLL-U with schemata, slots and categories in MISC."""
    reading = Reading()
    with read_lexicon() as lexicon:
        for text in lexicon.annotate(paths, lang, reading=reading, **parsing):
            sys.stdout.buffer.write(text.encode())
    for warning in reports.warnings(reading):
        say(warning)


@app.command()
@options.shared({name: each for name, each in options.ASKING.items() if name != "parallel"})
def dashboard(
    port: Port = None,
    no_browser: NoBrowser = False,
    host: Annotated[
        str, Option(help="The address to listen on. The dashboard has no login.")
    ] = "127.0.0.1",
    changes: Annotated[
        bool | None,
        Option(help="Whether visitors may curate and load files; by default only on loopback."),
    ] = None,
    **given: Any,
) -> None:
    """Browse and correct the lexicon. With --model and --url, the editor offers suggestions."""
    named = {name: value for name, value in given.items() if value is not None}
    asking = asking_from({"model": ""} | named) if named else None
    if asking and not asking.url:
        raise InputError("give the model's server with --url")
    with open_lexicon() as lexicon:
        lexicon.settings()  # a database that cannot be reached is told of here, not on a page
    serve(host, port, not no_browser, changes=changes, asking=asking)


def serve(
    host: str = "127.0.0.1",
    port: int | None = None,
    browser: bool = True,
    page: Mapping[str, str] | None = None,
    changes: bool | None = None,
    meanwhile: Callable[[], object] = lambda: None,
    asking: Asking | None = None,
) -> None:
    """Run the dashboard until Ctrl-C."""
    with (
        jobs.serve.dashboard(host, port, changes, meanwhile, asking) as (address, process),
        suppress(KeyboardInterrupt),
    ):
        url = f"{address}?{urlencode(page)}" if page else address
        say(f"The dashboard is at {url} (Ctrl-C stops it)")
        if browser:
            webbrowser.open(url)
        if process.wait() != 0:
            raise ValgraphError("the dashboard stopped")

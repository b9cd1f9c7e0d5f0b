"""The commands that read corpora and change the lexicon."""

from contextlib import suppress
from typing import Annotated

import typer
from typer import Argument, Option

from valgraph.cli import options, reports
from valgraph.cli.looking import NoBrowser, Port, serve
from valgraph.cli.options import open_lexicon
from valgraph.cli.terminal import printable, progress, say
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.report import LoadReport

app = typer.Typer()

_DEMO_VERB = "proponować"


def _tell(report: LoadReport) -> None:
    for reading in report.sources.values():
        for warning in reports.warnings(reading):
            say(warning)
    for note in report.notes:
        say(note)
    for line in reports.load_lines(report):
        print(printable(line))


@app.command()
def demo(
    no_dashboard: Annotated[
        bool, Option("--no-dashboard", help="Stop after showing an entry.")
    ] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Build a Polish lexicon from the counts that ship with valgraph, and show it."""
    from valgraph.cli.display import print_entry

    with open_lexicon() as lexicon:
        report = lexicon.load_demo()
        for note in report.notes:
            say(note)
        if report.build:
            print(reports.build_line(report.build), end="\n\n")
        with suppress(NotFoundError):  # a lexicon of the user's own may lack it
            print_entry(lexicon.entry(_DEMO_VERB, "pl"))
    if not no_dashboard:
        serve(port=port, browser=not no_browser, page={"lang": "pl", "verb": _DEMO_VERB})


@app.command()
def load(
    lang: options.Lang,
    paths: Annotated[list[str] | None, options.PATHS] = None,
    source: Annotated[
        str | None, Option(metavar="NAME", help="Store all the paths as one source.")
    ] = None,
    rules: options.Rules = None,
    parser: options.Parser = None,
    strict: options.Strict = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Report, and store nothing.")] = False,
    categories: options.Categories = None,
    category_graph: options.CategoryGraph = None,
    dictionary: options.Dictionary = None,
    filter_name: options.Filter = None,
    alpha: options.Alpha = None,
    min_count: options.MinCount = None,
    min_share: options.MinShare = None,
    method: options.Method = None,
    rho: options.Rho = None,
    percentile: options.Percentile = None,
) -> None:
    """Read corpora, counts or text, store them as sources, and build."""
    if not paths and not dictionary:
        raise InputError("name the files or folders to load")
    with open_lexicon() as lexicon:
        report = lexicon.load(
            paths or [],
            lang,
            source=source,
            rules=rules,
            parser=parser,
            strict=strict,
            dry_run=dry_run,
            categories=categories,
            category_graph=category_graph,
            dictionary=dictionary,
            filter=filter_name,
            alpha=alpha,
            min_count=min_count,
            min_share=min_share,
            method=method,
            rho=rho,
            percentile=percentile,
        )
    _tell(report)


@app.command()
def build(
    lang: options.AnyLang = None,
    force: Annotated[bool, Option("--force", help="Write every entry, changed or not.")] = False,
    categories: options.Categories = None,
    category_graph: options.CategoryGraph = None,
    dictionary: options.Dictionary = None,
    filter_name: options.Filter = None,
    alpha: options.Alpha = None,
    min_count: options.MinCount = None,
    min_share: options.MinShare = None,
    method: options.Method = None,
    rho: options.Rho = None,
    percentile: options.Percentile = None,
) -> None:
    """Make the entries anew from what is stored. Settings are remembered."""
    with open_lexicon() as lexicon:
        built = lexicon.build(
            lang,
            force=force,
            categories=categories,
            category_graph=category_graph,
            dictionary=dictionary,
            filter=filter_name,
            alpha=alpha,
            min_count=min_count,
            min_share=min_share,
            method=method,
            rho=rho,
            percentile=percentile,
        )
    for report in built:
        print(reports.build_line(report))


@app.command()
def extract(
    paths: options.Paths,
    lang: options.Lang,
    output: options.Output = None,
    rules: options.Rules = None,
    parser: options.Parser = None,
    strict: options.Strict = False,
) -> None:
    """Write a corpus's counts as TSV, CSV or, with examples, Parquet. Needs no database."""
    from valgraph import extracting

    table, reading = extracting.extract(
        paths,
        lang,
        rules=rules,
        parser=parser,
        strict=strict,
        with_sentences=extracting.keeps_sentences(output),
        progress=progress,
    )
    extracting.write_observations(table, output)
    for line in (*reports.warnings(reading), reports.summary(reading)):
        say(line)


@app.command()
def sources() -> None:
    """List the sources that the lexicon is built from."""
    from valgraph.cli.display import print_rows

    columns = ("name", "lang", "sentences", "words", "verb_uses")
    with open_lexicon() as lexicon:
        print_rows(
            [
                {name: getattr(source, name) for name in columns}
                | {"files": len(source.files), "loaded": f"{source.loaded:%Y-%m-%d %H:%M} UTC"}
                for source in lexicon.sources()
            ]
        )


@app.command()
def remove(name: Annotated[str, Argument(help="The source's name.")]) -> None:
    """Withdraw a source, and build without it."""
    with open_lexicon() as lexicon:
        print(reports.build_line(lexicon.remove(name)))

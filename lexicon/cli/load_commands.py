"""The commands that read corpora, build the lexicon, and list, remove and check its sources."""

from contextlib import suppress
from typing import Annotated, Any

import typer
from typer import Argument, Option

from valgraph import jobs
from valgraph.cli import options
from valgraph.cli.lookup_commands import NoBrowser, Port, serve
from valgraph.cli.options import open_lexicon, read_lexicon
from valgraph.cli.terminal import print_result, print_rows, progress, say
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.loading.stored import DEMO_SOURCE, DEMO_VERBS
from valgraph.views import demo_note, reports

app = typer.Typer()

_CHECK_FAILED = 8  # the exit code if `check` finds damage
_JOBS_SHOWN = 20  # how many of the latest jobs the table of `sources` lists


@app.command()
def demo(
    no_dashboard: Annotated[
        bool, Option("--no-dashboard", help="Print an entry, and open no dashboard.")
    ] = False,
    drafts: Annotated[
        bool, Option("--drafts", help="Leave out the articles that a language model suggested.")
    ] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Load a Polish sample, print an entry and open the dashboard.

    The sample ships with valgraph. A dozen of its verbs have articles that a language model
    suggested (docs/suggestions.md). It never mixes with your own Polish sources: the first one that
    you load withdraws it.
    """
    if no_dashboard:
        _load_demo(drafts)
    else:
        page = {"lang": "pl", "verb": DEMO_VERBS[0]}
        serve(port=port, browser=not no_browser, page=page, meanwhile=lambda: _load_demo(drafts))


def _load_demo(drafts: bool) -> None:
    from valgraph.cli.display import print_entry

    with open_lexicon() as lexicon:
        report = lexicon.load_demo(drafts=drafts)
        for note in report.notes:
            say(note)
        if report.build:
            print(reports.build_line(report.build), end="\n\n")
        with suppress(NotFoundError):  # a lexicon of the user's own may lack it
            print_entry(lexicon.entry(DEMO_VERBS[0], "pl"))
        if DEMO_SOURCE in report.sources:
            say(f"\n{demo_note.SAMPLE}")
            say(f"{demo_note.WITH_SENTENCES} {', '.join(DEMO_VERBS)}.")
            say(demo_note.REAL_CORPUS)


@app.command()
@options.shared(options.READING | options.SETTINGS)
def load(
    lang: options.Lang,
    paths: Annotated[list[str] | None, options.PATHS] = None,
    source: Annotated[
        str | None, Option(metavar="NAME", help="Store all the paths as one source of this name.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Replace a stored source of the same name.")
    ] = False,
    append: Annotated[
        bool, Option("--append", help="Add to a stored source of the same name.")
    ] = False,
    metadata: Annotated[
        list[str] | None,
        Option(
            metavar="TABLE",
            help="A table that describes the documents, or a folder of them. May be repeated.",
        ),
    ] = None,
    sentences: Annotated[
        bool | None,
        Option(
            "--sentences/--no-sentences",
            help="Whether to store the text. Without it a source has no examples and no "
            "concordance, until it is loaded with --replace --sentences.",
            show_default=False,
        ),
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only report. This stores nothing and needs no database.")
    ] = False,
    as_json: options.Json = False,
    **given: Any,
) -> None:
    """Store corpora, counts or raw text as sources, and build.

    Each PATH becomes a source that is named after its file or folder. No PATH is needed to load
    only --metadata or --dictionary. See docs/input.md for what can be read, and docs/jobs.md for
    how sources are kept.

    The command also takes the settings of `build`, and the language remembers them.
    See docs/methods.md#stages-and-settings.

    \b
    valgraph load ud:Polish-PDB --lang pl
    valgraph load news --lang pl --append
    """
    if not (paths or metadata or given["dictionary"]):
        raise InputError("name the files or folders to load")
    with open_lexicon() as lexicon:
        report = lexicon.load(
            paths or [],
            lang,
            source=source,
            replace=replace,
            append=append,
            metadata=metadata or (),
            with_sentences=sentences,
            dry_run=dry_run,
            **given,
        )
    for warning in reports.load_warnings(report):
        say(warning)
    print_result(report, reports.load_lines(report), as_json)


@app.command()
@options.shared(options.SETTINGS | options.CLUSTER)
def build(
    lang: options.AnyLang = None,
    force: Annotated[bool, Option("--force", help="Write every entry, changed or not.")] = False,
    as_json: options.Json = False,
    **settings: Any,
) -> None:
    """Apply new settings, and make the entries anew.

    A build fits the language to all its stored uses, which a small load does not
    (docs/jobs.md#a-small-load-keeps-the-fit). It writes only the entries that changed.

    Each language remembers its settings, so one that you leave out stays as it is. In place of a
    FILE, `default` goes back to what ships with valgraph. See docs/methods.md#stages-and-settings.

    \b
    valgraph build --method average --rho 3
    """
    with open_lexicon() as lexicon:
        built = lexicon.build(lang, force=force, **settings)
    print_result(built, map(reports.build_line, built), as_json)


@app.command()
@options.shared(options.READING)
def extract(
    paths: options.Paths,
    lang: options.Lang,
    output: options.Output = None,
    force: options.Force = False,
    **given: Any,
) -> None:
    """Write a corpus's counts to a file, without a database.

    The table is TSV, CSV or Parquet, and only Parquet keeps the sentences. It can be given to
    `load`. See docs/input.md#what-extract-writes.

    \b
    valgraph extract corpus.conllu --lang pl -o counts.tsv
    """
    from valgraph.exports import counts_file

    counts_file.check_destination(output, force)  # before the reading, which may take long
    keeps = counts_file.keeps_sentences(output)
    table, reading = jobs.extract.extract(
        paths, lang, with_sentences=keeps, progress=progress, **given
    )
    counts_file.write_observations(table, output, force=force)
    for line in (*reports.warnings(reading), reports.summary(reading)):
        say(line)


@app.command()
def sources(as_json: options.Json = False) -> None:
    """List the lexicon's sources, and the latest jobs."""
    with read_lexicon() as lexicon:
        stored, done = lexicon.sources(), lexicon.jobs()
    if as_json:
        print_result({"sources": [each.figures() for each in stored], "jobs": done}, [], True)
        return
    print_rows([reports.source_row(source) for source in stored])
    for note in reports.about_sources(stored):
        say(note)
    if done:
        print()
        print_rows([reports.job_row(job) for job in done[-_JOBS_SHOWN:]])


@app.command()
def remove(
    name: Annotated[str, Argument(help="The source's name.")], as_json: options.Json = False
) -> None:
    """Withdraw a source, and build without it."""
    with open_lexicon() as lexicon:
        report = lexicon.remove(name)
    print_result(report, [reports.build_line(report)], as_json)


@app.command()
def check(as_json: options.Json = False) -> None:
    """Verify that the stored lexicon is whole.

    Among other things, the graph's counts must add up, and nothing in it may be orphaned. If the
    command finds damage, it lists the faults and exits with 8. See docs/jobs.md#checking.
    """
    with open_lexicon() as lexicon:
        faults = lexicon.check()
    print_result({"faults": faults}, faults or ["All is well."], as_json)
    raise typer.Exit(_CHECK_FAILED if faults else 0)

"""The commands that read the lexicon: to look things up, export, annotate and browse."""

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
    Option(min=0, max=65535, help="The dashboard's port; by default 8501, or else a free one."),
]
NoBrowser = Annotated[
    bool, Option("--no-browser", help="Print the dashboard's address without opening it.")
]


@app.command()
@options.shared(options.GROUPING)
def show(
    verb: Annotated[
        list[str],
        Argument(metavar="VERB", help="A lemma, perhaps with się, or the words of an idiom."),
    ],
    lang: options.AnyLang = None,
    everything: Annotated[bool, Option("--all", help="Also print the rare parts in full.")] = False,
    frames: Annotated[
        bool, Option("--frames", help="Print the analysis: schemata, compound frames and evidence.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Tell why each schema was kept or dropped.")
    ] = False,
    **grouping: Any,
) -> None:
    """Print a verb's entry.

    Accents are optional if only one verb fits. A bare lemma gives the whole entry, `bać się` only
    the reflexive verb, and `brać udział` one idiom. With --method, --rho or --percentile, the
    command previews how that setting would group the frames, and stores nothing.

    \b
    valgraph show pytać
    valgraph show "brać udział"
    valgraph show kupić --frames --rho 3

    An entry:

    Each numbered meaning has its share of its headword's uses, and its patterns in words, such as
    `pytać (kogoś) (o coś / czy…)`. What is in brackets is often left out, and a slash with spaces
    parts the phrases that can fill one position. The subject is named only if it is a thing. Under
    a pattern stand its categories, its typical words in lexical sets, and cited examples. Idioms
    come last. Rare schemata, free adjuncts and similar verbs are only in the analysis.
    See docs/meanings.md and docs/meanings.md#patterns.

    The first line ends in the entry's status (docs/articles.md#status-and-publishing). Sub-meanings
    are numbered 1a, 1b and so on, and a meaning's count includes theirs. If some uses have no
    meaning, `Unsorted` at the end says how many.

    The analysis:

    With --frames, the command prints each schema with its count, and then a row for each compound
    frame. Slots are in the notation of docs/languages.md#slots. The other marks are these:

    \b
    np:dat optional: in 40   40 uses have this slot
    without np:dat           uses that lack the slot
    np:acc as gen            uses that show the slot in another form
    person (in 2)            the other uses' category is unknown
    e.g.                     typical fillers
    i.e.                     wordnet concepts that cover the fillers
    np:acc=udział            an idiom's fixed word; these uses count for
                             no schema of the plain verb
    """
    from valgraph.cli.display import print_entry, print_frames, print_partners, print_verdicts
    from valgraph.model.grammar.slots import without_accents

    with read_lexicon() as lexicon:
        if all(value is None for value in grouping.values()):
            entry = lexicon.entry(" ".join(verb), lang)
        else:
            entry = lexicon.preview(" ".join(verb), lang, **grouping)
            frames = True
        # Partners are shown only beside a whole entry. An idiom, or the verb with its reflexive
        # marker, is only a part of one, and a partner's whole entry would dwarf it.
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
        list[str],
        Argument(metavar="PATTERN", help="What to look for, such as na, wino or np:dat=person."),
    ],
    lang: options.AnyLang = None,
    limit: Annotated[int, Option(min=1, max=10**9, help="The most rows to print.")] = 100,
    row_format: RowFormat = "table",
) -> None:
    """List the verbs and schemata that fit a pattern.

    In the result, `count` is the number of uses that fit, and `share` is their share of the `uses`
    of the schema's `headword`. `via` is the form of an adverbial in which a phrase was found, and
    `idiom` is the schema's idiom. `at_most` marks a count that is only an upper bound.

    \b
    valgraph find np:dat=person np:acc

    Patterns:

    Each of these patterns finds the schemata that have what stands beside it.

    \b
    prepnp:na:acc        this slot, or an adverbial such as xp:adl that was
                         seen in this form
    prepnp:na, sentp     any slot that begins so
    prepnp:*:acc         such a slot with anything in place of the *
    na, dative           this preposition; this case
    animal, wino         this category; this word
    na stół, o person    the preposition with this word or category
    na *=stół            the preposition, and the word in any slot
    np:dat sentp:żeby    both slots
    np:dat=person        this category in the slot
    np:acc=wino          this word (not a name) in the slot
    np:obj~food          this word, though a category has the same name
    *=animal             this category or word in any slot

    If a pattern has several categories, they must be in one frame. A word is also found in the
    forms of an adverbial. A category is not, since the nouns of an adverbial have none.
    """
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
    second: Annotated[
        str, Argument(metavar="B", help="The source, verb or value to compare with A.")
    ],
    verbs: Annotated[
        bool, Option("--verbs", help="Take A and B for verbs, though sources have these names.")
    ] = False,
    by: Annotated[
        str | None,
        Option(metavar="FIELD", help="Take A and B for values of this field of the documents."),
    ] = None,
    verb: Annotated[
        str | None,
        Option(metavar="LEMMA", help="For sources or --by: list every schema of this verb."),
    ] = None,
    min_uses: Annotated[
        float, Option(min=0, help="For sources or --by: only verbs with so many uses in both.")
    ] = MIN_USES,
    lang: options.AnyLang = None,
    row_format: RowFormat = "table",
) -> None:
    """Compare two verbs, two sources or two sets of documents.

    \b
    valgraph compare kupić sprzedać
    valgraph compare novels press --verb brać
    valgraph compare 1890 1900 --by year

    Comparisons:

    Two sources give a row for each headword that has --min-uses in both, with its surest
    difference. With --verb, they give a row for every schema of that verb. Shares are of the uses
    that count for a schema.

    With --by, the documents that have the values A and B of a field are compared as two sources
    are. The field `year` is also read from `date`. See docs/input.md#documents.

    Two verbs give a row for every schema, and shares are of all the headword's uses. A reflexive
    marker or a fixed word that only one headword has is left out of the schemata, so that
    `brać udział w czymś` meets `uczestniczyć w czymś`.

    The effect is a schema's share in A less its share in B. The intervals are Newcombe's with
    Bonferroni's correction, so they hold together with 95% confidence. JSON and CSV also have the
    counts.

    Uses are taken as independent, so one author's habit can count as a difference. With --by and at
    least five documents on each side, documents are the `unit` instead, and the counts are divided
    by the design effect.

    Between random halves of 50 novels, none of 2,030 verbs differs. Between one half and the
    Baroque Polish of UD MPDT, 5 of 21 do (`uv run benchmarks/monthly.py DATA`).
    """
    from valgraph.cli.display import print_differences

    if verbs and (verb or by):
        raise InputError("--verbs compares two verbs, so it cannot go with --verb or --by")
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
        str | None,
        Argument(metavar="CYPHER|NAME", help="A query in Cypher, or the name of a named query."),
    ] = None,
    listing: Annotated[bool, Option("--list", help="List the named queries.")] = False,
    param: Annotated[
        list[str] | None,
        Option(
            metavar="K=V",
            help="Give the parameter K the value V, as JSON or plain text. May be repeated.",
        ),
    ] = None,
    row_format: RowFormat = "table",
    timeout: Annotated[
        float, Option(min=0.001, max=1e6, help="Give up after so many seconds.")
    ] = QUERY_SECONDS,
    max_rows: Annotated[
        int, Option(min=1, max=10**12, help="Refuse a result that has more rows than this.")
    ] = QUERY_ROWS,
    write: Annotated[bool, Option("--write", help="Allow the query to write.")] = False,
) -> None:
    """Run a query in Cypher, or a named query.

    The query may only read, unless you give --write. See docs/graph.md#the-console.

    \b
    valgraph query "MATCH (verb:Verb) RETURN count(verb)"
    valgraph query similar --param verb=kupić
    """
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
    """Split `NAME=VALUE` into the name and the value, which is read as JSON or as plain text."""
    name, equals, value = assignment.partition("=")
    if not equals:
        raise InputError(f"--param {assignment} lacks a value; write it as NAME=VALUE")
    return name, parameter(value)


@app.command()
def export(
    export_format: Annotated[
        Format | None,
        Option(
            "--format", help="The format; by default what the ending of -o tells, or else jsonl."
        ),
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
    lang: options.AnyLang = None,
    verbs: Annotated[
        list[str] | None, Option("--verb", metavar="VERB", help="Only this verb. May be repeated.")
    ] = None,
    uses: Annotated[
        bool, Option("--uses", help="Write a row for each use instead, as tsv, csv or parquet.")
    ] = False,
    accepted: Annotated[
        bool,
        Option("--accepted", help="Only the accepted and added schemata, as a gold dictionary."),
    ] = False,
    reviewed: Annotated[bool, Option("--reviewed", help="Only the reviewed entries.")] = False,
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
    """Write the lexicon for people or for other programs.

    See docs/formats.md for the formats.

    \b
    valgraph export -o lexicon.csv
    valgraph export --reviewed -o site/ --title "Polish verbs"
    """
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
    """Print a corpus as CoNLL-U, with its verbs analysed.

    The marks are in the column MISC. Uses that count for no schema stay unmarked, and unsorted ones
    get no meaning.

    \b
    Schema=      on a verb: its schema, without fixed words
    Meaning=     on a verb: the number of its meaning
    MeaningId=   on a verb: the id of its meaning
    Idiom=       on a verb: its idiom, such as brać_udział
    Slot=        on the head of an argument: its slot
    Category=    on the head of an argument: its category
    """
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
        Option(
            help="Whether visitors may curate and load files. By default they may only if --host "
            "is a loopback address."
        ),
    ] = None,
    **given: Any,
) -> None:
    """Browse and correct the lexicon in a web browser.

    With --model and --url, the dashboard's editor offers a language model's suggestions.
    See docs/dashboard.md.
    """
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
    """Run the dashboard until Ctrl-C.

    Args:
        host: The address to listen on.
        port: The port. By default it is 8501, or else a free one.
        browser: Whether to open the dashboard in a web browser.
        page: The query parameters of the page to open, such as a `lang` and a `verb`.
        changes: Whether visitors may change the lexicon. By default they may only on loopback.
        meanwhile: Work to do while the dashboard starts.
        asking: The language model that the editor offers, and how to ask it.
    """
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

"""`valgraph curate`: a lexicographer's decisions."""

from typing import Annotated

import typer
from msgspec.structs import asdict
from typer import Argument, Option

from valgraph.cli import meaning_commands
from valgraph.cli.meaning_commands import DryRun, Verb, Who, decide
from valgraph.cli.options import AnyLang, RowFormat, open_lexicon, read_lexicon
from valgraph.cli.terminal import print_rows
from valgraph.model.curation.decisions import OPINIONS
from valgraph.support.text.characters import legible

app = typer.Typer(help="Correct the lexicon. Decisions outlive every build.", no_args_is_help=True)
app.add_typer(meaning_commands.app)

Slots = Annotated[str, Argument(metavar="SCHEMA", help="Its slots, such as 'np:acc np:nom'.")]
Frames = Annotated[
    list[str],
    Argument(
        metavar="FRAME...", help="Categories such as 'food|person', or a row of `show --frames`."
    ),
]


def _about_a_schema(action: str, what: str) -> None:
    @app.command(action, help=what)
    def command(verb: Verb, schema: Slots, lang: AnyLang = None, who: Who = None) -> None:
        decide(action, verb, schema=schema, lang=lang, who=who)


def _about_frames(action: str, what: str) -> None:
    @app.command(action, help=what)
    def command(
        verb: Verb, schema: Slots, frames: Frames, lang: AnyLang = None, who: Who = None
    ) -> None:
        decide(action, verb, schema=schema, frames=frames, lang=lang, who=who)


def _about_an_idiom(action: str, what: str) -> None:
    @app.command(action, help=what)
    def command(
        verb: Verb,
        idiom: Annotated[
            str,
            Argument(help="Its words, its noun, a key such as np:acc=udział, or the id of a use."),
        ],
        dry_run: DryRun = False,
        lang: AnyLang = None,
        who: Who = None,
    ) -> None:
        decide(action, verb, value=idiom, dry_run=dry_run, lang=lang, who=who)


_about_an_idiom("accept-idiom", "Keep an idiom or a candidate, whatever its score.")
_about_an_idiom("reject-idiom", "Count an idiom's uses for the plain verb.")
_about_an_idiom("add-idiom", "Make an idiom of a verb and its fixed words.")
_about_a_schema("accept", "Keep a schema, whatever the filter says.")
_about_a_schema("reject", "Leave a schema out, whatever the filter says.")
_about_a_schema("add", "Add a schema, even one that the corpus lacks.")
_about_frames("reject-frame", "Leave frames out. Their uses still count for the schema.")
_about_frames("merge", "Make one of the compound frames that have these frames.")
_about_frames("split", "Make these frames a compound frame of their own.")


@app.command()
def grade(
    verb: Verb,
    schema: Slots,
    opinion: Annotated[str, Argument(help=f"One of {', '.join(OPINIONS)}.")],
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Give a schema one of Walenty's opinions."""
    decide("grade", verb, schema=schema, value=opinion, lang=lang, who=who)


@app.command()
def merge_lemma(
    wrong: Annotated[str, Argument(help="The lemma that the parser gave.")],
    right: Annotated[str, Argument(help="The lemma that its uses belong to.")],
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Count the uses of a wrong lemma for the right one."""
    decide("merge-lemma", wrong, value=right, lang=lang, who=who)


@app.command()
def admit(verb: Verb, lang: AnyLang = None, who: Who = None) -> None:
    """Give an entry to a doubtful lemma that is a real verb."""
    decide("admit", verb, lang=lang, who=who)


@app.command()
def category(
    noun: Annotated[str, Argument(help="A noun's lemma.")],
    category: Annotated[str, Argument(help="Its category, such as food.")],
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Correct a noun's category, with every verb."""
    decide("category", noun, value=category, lang=lang, who=who)


@app.command()
def pin(
    verb: Verb,
    which: Annotated[
        str, Argument(metavar="ID|SCHEMA", help="A use's id from `concordance`, or a schema.")
    ],
    example: Annotated[
        str | None,
        Argument(help="After a schema: its number in `show --all`, or some of its words."),
    ] = None,
    dry_run: DryRun = False,
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Make a use the first example of its meaning."""
    schema, value = (None, which) if example is None else (which, example)
    decide("pin", verb, schema=schema, value=value, dry_run=dry_run, lang=lang, who=who)


@app.command()
def comment(
    verb: Verb,
    text: Annotated[str, Argument(help="The comment.")],
    schema: Annotated[str | None, Option(metavar="SLOTS", help="The schema it is about.")] = None,
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Comment on an entry."""
    decide("comment", verb, schema=schema, value=text, lang=lang, who=who)


@app.command()
def review(verb: Verb, dry_run: DryRun = False, lang: AnyLang = None, who: Who = None) -> None:
    """Mark an article as reviewed as it stands, until its next change."""
    decide("review", verb, dry_run=dry_run, lang=lang, who=who)


@app.command()
def undo(
    number: Annotated[int | None, Argument(help="By default, your latest decision.")] = None,
    who: Who = None,
) -> None:
    """Take a decision back."""
    decide("undo", None, value=number, who=who)


@app.command()
def apply(
    file: Annotated[str, Argument(help="A table like the one that `curate list` prints.")],
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Make the decisions in a table that are new, or none if one is wrong."""
    with open_lexicon() as lexicon:
        made = lexicon.decide_from(file, lang, who=who)
    for each in made:
        print(legible(each.summary))
    if not made:
        print("Nothing new: every row has been applied already.")


@app.command("list")
def list_decisions(
    lemma: Annotated[str | None, Argument(help="Only the decisions about this lemma.")] = None,
    lang: AnyLang = None,
    history: Annotated[bool, Option("--history", help="Also those that were undone.")] = False,
    row_format: RowFormat = "table",
) -> None:
    """List the decisions in force."""
    with open_lexicon() as lexicon:
        decisions = lexicon.decisions(
            lemma, lang, history=history, with_articles=row_format != "table"
        )
    rows = [each.as_row() for each in decisions]
    for row in rows if row_format == "table" else ():
        del row["article"]
    print_rows(rows, row_format)


@app.command()
def worklist(lang: AnyLang = None, row_format: RowFormat = "table") -> None:
    """List the reviewed entries with new uses to look at, and any that have lost an example."""
    with read_lexicon() as lexicon:
        lines = lexicon.worklist(lang)
    print_rows([each.as_row() for each in lines], row_format)


@app.command()
def doubtful(
    lang: AnyLang = None,
    limit: Annotated[int | None, Option(min=1, help="The most lemmas of a language.")] = None,
    row_format: RowFormat = "table",
) -> None:
    """List the lemmas that have no entry because they may be no verbs."""
    with read_lexicon() as lexicon:
        lemmas = lexicon.doubtful(lang, limit)
    print_rows([asdict(each) for each in lemmas], row_format)

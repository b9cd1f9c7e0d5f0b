"""The commands of `valgraph curate`, which make, list and undo a lexicographer's decisions.

Those that edit meanings or move uses are in `meaning_commands`.
"""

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

app = typer.Typer(
    help="Correct the lexicon, and list the corrections.\n\n"
    "Each correction is a decision, which outlives every load and build. See docs/curation.md.",
    no_args_is_help=True,
)
app.add_typer(meaning_commands.app)

Slots = Annotated[
    str, Argument(metavar="SCHEMA", help="The schema's slots, such as 'np:acc np:nom'.")
]
Frames = Annotated[
    list[str],
    Argument(
        metavar="FRAME",
        help="A category for each noun slot, such as 'food|person', or a row number from "
        "`show --frames`.",
    ),
]


def _add_schema_command(action: str, help_text: str) -> None:
    @app.command(action, help=help_text)
    def command(verb: Verb, schema: Slots, lang: AnyLang = None, who: Who = None) -> None:
        decide(action, verb, schema=schema, lang=lang, who=who)


def _add_frames_command(action: str, help_text: str) -> None:
    @app.command(action, help=help_text)
    def command(
        verb: Verb, schema: Slots, frames: Frames, lang: AnyLang = None, who: Who = None
    ) -> None:
        decide(action, verb, schema=schema, frames=frames, lang=lang, who=who)


def _add_idiom_command(action: str, help_text: str) -> None:
    @app.command(action, help=help_text)
    def command(
        verb: Verb,
        idiom: Annotated[
            str,
            Argument(
                help="The idiom's words, its noun, a key such as np:acc=udział, or a use's id."
            ),
        ],
        dry_run: DryRun = False,
        lang: AnyLang = None,
        who: Who = None,
    ) -> None:
        decide(action, verb, value=idiom, dry_run=dry_run, lang=lang, who=who)


_add_idiom_command("accept-idiom", "Keep an idiom or a candidate, whatever its score.")
_add_idiom_command("reject-idiom", "Count an idiom's uses for the plain verb.")
_add_idiom_command("add-idiom", "Make an idiom of a verb and its fixed words.")
_add_schema_command("accept", "Keep a schema, whatever the filter says.")
_add_schema_command("reject", "Leave a schema out, whatever the filter says.")
_add_schema_command("add", "Add a schema, even one that the corpus lacks.")
_add_frames_command("reject-frame", "Leave frames out. Their uses still count for the schema.")
_add_frames_command("merge", "Join the compound frames that have these frames.")
_add_frames_command("split", "Make these frames a compound frame of their own.")


@app.command()
def grade(
    verb: Verb,
    schema: Slots,
    opinion: Annotated[str, Argument(help=f"The grade: one of {', '.join(OPINIONS)}.")],
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Grade a schema with one of Walenty's opinions."""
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
    """Correct a noun's category, for every verb that takes it."""
    decide("category", noun, value=category, lang=lang, who=who)


@app.command()
def pin(
    verb: Verb,
    which: Annotated[
        str, Argument(metavar="ID|SCHEMA", help="A use's id from `concordance`, or a schema.")
    ],
    example: Annotated[
        str | None,
        Argument(
            help="After a schema: the example's number in `show --all`, or some of its words."
        ),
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
    schema: Annotated[str | None, Option(metavar="SLOTS", help="Comment on this schema.")] = None,
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Comment on a verb, or on one of its schemata."""
    decide("comment", verb, schema=schema, value=text, lang=lang, who=who)


@app.command()
def review(verb: Verb, dry_run: DryRun = False, lang: AnyLang = None, who: Who = None) -> None:
    """Mark an article as reviewed, until its next change."""
    decide("review", verb, dry_run=dry_run, lang=lang, who=who)


@app.command()
def undo(
    number: Annotated[
        int | None, Argument(help="The decision's number in `curate list`; by default your latest.")
    ] = None,
    who: Who = None,
) -> None:
    """Take a decision back.

    See docs/curation.md#undoing.
    """
    decide("undo", None, value=number, who=who)


@app.command()
def apply(
    file: Annotated[str, Argument(help="A table like the one that `curate list` prints.")],
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Make the decisions in a table.

    Rows that have been applied already are skipped. If one row is wrong, no decision is made.
    See docs/curation.md#tables-of-decisions.
    """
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
    history: Annotated[
        bool, Option("--history", help="Also list the decisions that were undone.")
    ] = False,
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
    """List the articles that need another look.

    These are the reviewed ones that have new uses to look at, and any that have lost an example.
    See docs/curation.md#the-worklist.
    """
    with read_lexicon() as lexicon:
        lines = lexicon.worklist(lang)
    print_rows([each.as_row() for each in lines], row_format)


@app.command()
def doubtful(
    lang: AnyLang = None,
    limit: Annotated[
        int | None, Option(min=1, help="The most lemmas to list for each language.")
    ] = None,
    row_format: RowFormat = "table",
) -> None:
    """List the lemmas that may not be verbs.

    They keep their uses, but have no entry until `curate admit` gives them one.
    """
    with read_lexicon() as lexicon:
        lemmas = lexicon.doubtful(lang, limit)
    print_rows([asdict(each) for each in lemmas], row_format)

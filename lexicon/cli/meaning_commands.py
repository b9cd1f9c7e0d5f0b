"""The commands of `valgraph curate` that edit meanings, and put uses where they belong."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

import typer
from typer import Argument, Option

from valgraph.cli import options
from valgraph.cli.options import AnyLang, open_lexicon
from valgraph.cli.terminal import say
from valgraph.model.counts import figure
from valgraph.model.curation.decisions import Decision
from valgraph.support.text.characters import legible
from valgraph.views.plurals import counted

app = typer.Typer()

Verb = Annotated[str, Argument(help="A lemma, perhaps with się.")]
Who = Annotated[
    str | None,
    Option(metavar="NAME", help="Who signs the change; by default VALGRAPH_USER, or your login."),
]
OneMeaning = Annotated[
    str, Argument(help="The meaning's id, its name, or the number that `show` gives it.")
]
Meanings = Annotated[
    list[str], Argument(metavar="MEANING", help="The meanings' ids, names or numbers.")
]
Name = Annotated[str, Argument(help="What to call the meaning.")]
Link = Annotated[str, Argument(help="A wordnet sense or any other id, such as plwn:12345.")]

DryRun = Annotated[
    bool,
    Option("--dry-run", help="Say what would change and how many uses would move; store nothing."),
]

_COMMON_OPTIONS = {"dry_run": DryRun, "lang": AnyLang, "who": Who}
_USE_IDS = {
    "uses": Annotated[
        list[str] | None,
        Option("--use", metavar="ID", help="A use's id from `concordance`. May be repeated."),
    ]
}
_CHOICE_OF_USES = _USE_IDS | {
    "schema": Annotated[
        str | None, Option(metavar="SLOTS", help="Choose the uses of this schema.")
    ],
    "idiom": Annotated[str | None, Option(metavar="WORDS", help="Choose the uses of this idiom.")],
    "pattern": Annotated[
        str | None,
        Option(
            metavar="PATTERN", help="Choose the uses that fit a pattern such as np:acc=possession."
        ),
    ],
}
_UNSURE_SHOWN = 10  # how many of the least sure lines `spread` prints


def print_decisions(
    decisions: Iterable[Decision], dry_run: bool, tell: Callable[[str], None] = print
) -> None:
    """Print a line for each decision, and under one that made several changes a line for each.

    After a `dry_run`, the lines say that nothing was stored. `tell` is what prints them.
    """
    for each in decisions:
        summary = each.summary.replace(f"Decision {each.number}", "A dry run, not stored", dry_run)
        if len(each.changes) > 1:
            summary = summary.replace(
                f" {'; '.join(each.changes)}", "".join(f"\n  {one}" for one in each.changes)
            )
        for line in summary.split("\n"):
            tell(legible(line))


def decide(action: str, lemma: str | None, **arguments: Any) -> None:
    """Make a decision with these `arguments` of `Lexicon.decide`, and print its summary."""
    with open_lexicon() as lexicon:
        print_decisions(
            [lexicon.decide(action, lemma, **arguments)], arguments.get("dry_run", False)
        )


def _decide_and_count(action: str, verb: str, **arguments: Any) -> None:
    """Make a decision that adds a meaning or gives it uses, and say how many uses it then has.

    A new meaning's id is all that goes to standard output, so that a script can keep it.
    """
    with open_lexicon() as lexicon:
        decision = lexicon.decide(action, verb, **arguments)
        meaning = lexicon.entry(decision.lemma, decision.lang).meaning_named(decision.meaning or "")
    is_dry = arguments["dry_run"]
    if action != "assign" and not is_dry:
        print(decision.meaning)
    print_decisions([decision], is_dry, print if action == "assign" or is_dry else say)
    if meaning and action != "add-meaning" and not is_dry:
        say(f"“{meaning.label}” has {counted(meaning.count, 'use')}.")


def _command(*shared: dict[str, Any]) -> Callable[[options.Command], options.Command]:
    """Return a decorator that makes a command with the `shared` options and the common ones."""
    every = {name: kind for each in (*shared, _COMMON_OPTIONS) for name, kind in each.items()}
    return lambda function: app.command()(options.shared(every)(function))


@_command()
def add_meaning(verb: Verb, name: Name, **given: Any) -> None:
    """Make a meaning that has no uses yet, and print its id."""
    _decide_and_count("add-meaning", verb, value=name, **given)


@_command()
def name_meaning(verb: Verb, meaning: OneMeaning, name: Name, **given: Any) -> None:
    """Name a meaning."""
    decide("name-meaning", verb, meaning=meaning, value=name, **given)


@_command()
def define_meaning(
    verb: Verb,
    meaning: OneMeaning,
    definition: Annotated[str, Argument(help="The definition. An empty one clears it.")],
    **given: Any,
) -> None:
    """Write a meaning's definition."""
    decide("define-meaning", verb, meaning=meaning, value=definition, **given)


@_command()
def role(
    verb: Verb,
    meaning: OneMeaning,
    slot: Annotated[str, Argument(help="The slot, such as np:acc.")],
    role: Annotated[str, Argument(help="Its role, such as Theme. An empty one clears it.")],
    **given: Any,
) -> None:
    """Give a slot its role in a meaning."""
    decide("role", verb, meaning=meaning, slot=slot, value=role, **given)


@_command()
def link_meaning(verb: Verb, meaning: OneMeaning, link: Link, **given: Any) -> None:
    """Link a meaning to an id in another resource."""
    decide("link-meaning", verb, meaning=meaning, value=link, **given)


@_command()
def unlink_meaning(verb: Verb, meaning: OneMeaning, link: Link, **given: Any) -> None:
    """Remove a meaning's link to an id in another resource."""
    decide("unlink-meaning", verb, meaning=meaning, value=link, **given)


@_command()
def merge_meanings(verb: Verb, meanings: Meanings, **given: Any) -> None:
    """Make one meaning of several. It keeps the id of the first."""
    decide("merge-meanings", verb, meaning=meanings, **given)


@_command(_CHOICE_OF_USES)
def split_meaning(verb: Verb, meaning: OneMeaning, name: Name, **given: Any) -> None:
    """Make a new meaning of some of a meaning's uses.

    The uses are those that fit all of --use, --schema, --idiom and --pattern that you give.
    The command prints the new meaning's id.
    """
    _decide_and_count("split-meaning", verb, meaning=meaning, value=name, **given)


@_command()
def order_meanings(verb: Verb, meanings: Meanings, **given: Any) -> None:
    """Put these meanings first, in this order."""
    decide("order-meanings", verb, meaning=meanings, **given)


@_command()
def delete_meaning(verb: Verb, meaning: OneMeaning, **given: Any) -> None:
    """Delete a meaning. Its uses go where they would be without it."""
    decide("delete-meaning", verb, meaning=meaning, **given)


@_command(_CHOICE_OF_USES)
def assign(verb: Verb, meaning: OneMeaning, **given: Any) -> None:
    """Put some uses in a meaning.

    The uses are those that fit all of --use, --schema, --idiom and --pattern that you give.
    With --use, those lines are labelled. Without it the choice becomes a rule, which covers later
    loads too. The MEANING `none` labels lines as having none of the meanings.

    \b
    valgraph curate assign liczyć "amount to" --pattern np:acc=time
    """
    _decide_and_count("assign", verb, meaning=meaning, **given)


@_command(_USE_IDS)
def unassign(verb: Verb, **given: Any) -> None:
    """Take back the labels of the lines that --use names."""
    decide("unassign", verb, **given)


@_command()
def spread(verb: Verb, **given: Any) -> None:
    """Let uses follow the labelled ones that they are like.

    From now on, a use that is clearly like the labelled uses of a meaning gets that meaning. The
    command lists the least sure of them, which are the ones to assign next.
    See docs/meanings.md#spreading.
    """
    from valgraph.cli.display import print_lines

    with open_lexicon() as lexicon:
        decision = lexicon.decide("spread", verb, **given)
        print_decisions([decision], given["dry_run"])
        if given["dry_run"]:
            return
        entry = lexicon.entry(decision.lemma, decision.lang)
        unsure = lexicon.concordance(
            entry.lemma, None, entry.lang, placed_by="spread", order="unsure"
        )[:_UNSURE_SHOWN]
    numbers = entry.numbers
    for each in entry.meanings:
        if each.assigned or each.followed:
            sizes = f"{figure(each.assigned)} assigned, {figure(each.followed)} followed"
            print(legible(f"{numbers[each.id]}. {each.label}: {sizes}"))
    if entry.unsorted:
        print(f"Unsorted: {figure(entry.unsorted)}")
    if unsure:
        print("The least sure, to assign next:")
    for line in unsure:
        print(f"{numbers.get(line.meaning or '')}. {line.confidence:.2f}", end=" ", flush=True)
        print_lines([line], "table")


@_command(_CHOICE_OF_USES)
def move(
    verb: Verb,
    to_verb: Annotated[
        str | None, Option(metavar="LEMMA", help="The verb that the uses belong to.")
    ] = None,
    to_schema: Annotated[
        str | None, Option(metavar="SLOTS", help="The schema that the uses belong to.")
    ] = None,
    **given: Any,
) -> None:
    """Count some uses for another schema, another verb, or both.

    The uses are those that fit all of --use, --schema, --idiom and --pattern that you give.
    """
    decide("move", verb, value=to_verb, target=to_schema, **given)


@_command(_CHOICE_OF_USES)
def misparse(verb: Verb, **given: Any) -> None:
    """Mark some uses as the parser's mistakes.

    The uses are those that fit all of --use, --schema, --idiom and --pattern that you give.
    They then count for no schema and no meaning.
    """
    decide("misparse", verb, **given)

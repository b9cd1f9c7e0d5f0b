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
Who = Annotated[str | None, Option(metavar="NAME", help="By default VALGRAPH_USER, or your login.")]
Which = Annotated[str, Argument(help="Its id, its name, or the number that `show` gives it.")]
Several = Annotated[list[str], Argument(metavar="MEANING...", help="Ids, names or numbers.")]
Name = Annotated[str, Argument(help="What to call it.")]
Link = Annotated[str, Argument(help="A wordnet sense or any other id, such as plwn:12345.")]

DryRun = Annotated[
    bool, Option("--dry-run", help="Say what would change and move, and store nothing.")
]

_SIGNED = {"dry_run": DryRun, "lang": AnyLang, "who": Who}
_USES = {
    "uses": Annotated[
        list[str] | None, Option("--use", metavar="ID", help="A use from `concordance`; repeat it.")
    ]
}
_CHOSEN = _USES | {
    "schema": Annotated[str | None, Option(metavar="SLOTS", help="The uses of this schema.")],
    "idiom": Annotated[str | None, Option(metavar="WORDS", help="The uses of this idiom.")],
    "pattern": Annotated[
        str | None,
        Option(metavar="SLOTS", help="The uses that fit it, such as np:acc=possession."),
    ],
}
_OFFERED = 10


def print_decisions(
    decisions: Iterable[Decision], dry_run: bool, tell: Callable[[str], None] = print
) -> None:
    """Each decision on a line. One that changed much has a line for each change."""
    for each in decisions:
        summary = each.summary.replace(f"Decision {each.number}", "A dry run, not stored", dry_run)
        if len(each.changes) > 1:
            summary = summary.replace(
                f" {'; '.join(each.changes)}", "".join(f"\n  {one}" for one in each.changes)
            )
        for line in summary.split("\n"):
            tell(legible(line))


def decide(action: str, lemma: str | None, **particulars: Any) -> None:
    """Make a decision, and print what it is."""
    with open_lexicon() as lexicon:
        print_decisions(
            [lexicon.decide(action, lemma, **particulars)], particulars.get("dry_run", False)
        )


def _fill(action: str, verb: str, **particulars: Any) -> None:
    """A new meaning's id is all that goes to standard output, so that a script can keep it."""
    with open_lexicon() as lexicon:
        decision = lexicon.decide(action, verb, **particulars)
        meaning = lexicon.entry(decision.lemma, decision.lang).meaning_named(decision.meaning or "")
    is_dry = particulars["dry_run"]
    if action != "assign" and not is_dry:
        print(decision.meaning)
    print_decisions([decision], is_dry, print if action == "assign" or is_dry else say)
    if meaning and action != "add-meaning" and not is_dry:
        say(f"“{meaning.label}” has {counted(meaning.count, 'use')}.")


def _command(*shared: dict[str, Any]) -> Callable[[options.Command], options.Command]:
    every = {name: kind for each in (*shared, _SIGNED) for name, kind in each.items()}
    return lambda function: app.command()(options.shared(every)(function))


@_command()
def add_meaning(verb: Verb, name: Name, **given: Any) -> None:
    """Make a meaning that has no uses yet, and print its id."""
    _fill("add-meaning", verb, value=name, **given)


@_command()
def name_meaning(verb: Verb, meaning: Which, name: Name, **given: Any) -> None:
    """Name a meaning."""
    decide("name-meaning", verb, meaning=meaning, value=name, **given)


@_command()
def define_meaning(
    verb: Verb,
    meaning: Which,
    definition: Annotated[str, Argument(help="An empty one clears it.")],
    **given: Any,
) -> None:
    """Write a meaning's definition."""
    decide("define-meaning", verb, meaning=meaning, value=definition, **given)


@_command()
def role(
    verb: Verb,
    meaning: Which,
    slot: Annotated[str, Argument(help="Such as np:acc.")],
    role: Annotated[str, Argument(help="Such as Theme. An empty one clears it.")],
    **given: Any,
) -> None:
    """Give a slot its role in a meaning."""
    decide("role", verb, meaning=meaning, slot=slot, value=role, **given)


@_command()
def link_meaning(verb: Verb, meaning: Which, link: Link, **given: Any) -> None:
    """Link a meaning to an id in another resource."""
    decide("link-meaning", verb, meaning=meaning, value=link, **given)


@_command()
def unlink_meaning(verb: Verb, meaning: Which, link: Link, **given: Any) -> None:
    """Take such a link away."""
    decide("unlink-meaning", verb, meaning=meaning, value=link, **given)


@_command()
def merge_meanings(verb: Verb, meanings: Several, **given: Any) -> None:
    """Make one meaning of several. It keeps the id of the first."""
    decide("merge-meanings", verb, meaning=meanings, **given)


@_command(_CHOSEN)
def split_meaning(verb: Verb, meaning: Which, name: Name, **given: Any) -> None:
    """Make a new meaning of some of a meaning's uses, and print its id."""
    _fill("split-meaning", verb, meaning=meaning, value=name, **given)


@_command()
def order_meanings(verb: Verb, meanings: Several, **given: Any) -> None:
    """Put these meanings first, in this order."""
    decide("order-meanings", verb, meaning=meanings, **given)


@_command()
def delete_meaning(verb: Verb, meaning: Which, **given: Any) -> None:
    """Delete a meaning. Its uses go where they would be without it."""
    decide("delete-meaning", verb, meaning=meaning, **given)


@_command(_CHOSEN)
def assign(verb: Verb, meaning: Which, **given: Any) -> None:
    """Put uses in a meaning, or label them `none`. Without --use it is a rule, and so lasts."""
    _fill("assign", verb, meaning=meaning, **given)


@_command(_USES)
def unassign(verb: Verb, **given: Any) -> None:
    """Take back the assignment of some lines."""
    decide("unassign", verb, **given)


@_command()
def spread(verb: Verb, **given: Any) -> None:
    """Let uses follow the assigned ones that they are clearly like, from now on."""
    from valgraph.cli.display import print_lines

    with open_lexicon() as lexicon:
        decision = lexicon.decide("spread", verb, **given)
        print_decisions([decision], given["dry_run"])
        if given["dry_run"]:
            return
        entry = lexicon.entry(decision.lemma, decision.lang)
        unsure = lexicon.concordance(
            entry.lemma, None, entry.lang, placed_by="spread", order="unsure"
        )[:_OFFERED]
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


@_command(_CHOSEN)
def move(
    verb: Verb,
    to_verb: Annotated[str | None, Option(metavar="LEMMA", help="Their right verb.")] = None,
    to_schema: Annotated[str | None, Option(metavar="SLOTS", help="Their right schema.")] = None,
    **given: Any,
) -> None:
    """Count some uses for another schema, another verb, or both."""
    decide("move", verb, value=to_verb, target=to_schema, **given)


@_command(_CHOSEN)
def misparse(verb: Verb, **given: Any) -> None:
    """Mark some uses as the parser's mistakes, which count for no schema and no meaning."""
    decide("misparse", verb, **given)

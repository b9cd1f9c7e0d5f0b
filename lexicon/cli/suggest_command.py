"""`valgraph suggest`: articles from a language model."""

import sys
from typing import Annotated, Any

import typer
from typer import Argument, Option

from valgraph.cli import options
from valgraph.cli.terminal import say
from valgraph.model.curation.suggestions import Suggestion
from valgraph.model.errors import InputError
from valgraph.support.text.characters import legible
from valgraph.views import reports

app = typer.Typer()

_SOME_FAILED = 9


@app.command()
@options.shared(options.ASKING)
def suggest(
    verbs: Annotated[list[str] | None, Argument(metavar="[VERB]...", help="Lemmas.")] = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="The N commonest verbs.")] = None,
    listed: Annotated[
        str | None, Option("--verbs", metavar="FILE", help="The verbs in this file, one a line.")
    ] = None,
    requests: Annotated[
        str | None, Option(metavar="FILE", help="Write a Batch file, and send nothing.")
    ] = None,
    answers: Annotated[
        str | None, Option(metavar="FILE", help="Store the answers in a Batch's output.")
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Say what would go where, and send nothing.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Replace the file of --requests.")] = False,
    lang: options.AnyLang = None,
    **given: Any,
) -> None:
    """Have a language model suggest articles. Any key for it is in VALGRAPH_MODEL_KEY."""
    from valgraph.loader.input_file import InputFile

    asking = {name: value for name, value in given.items() if value is not None}
    if answers and (verbs or top or listed or requests or dry_run or asking):
        raise InputError("give --answers alone: its file says which verbs and which model")
    lines = (
        (each.partition("#")[0].strip() for each in InputFile.at(listed).lines()) if listed else ()
    )
    if not (names := [*(verbs or ()), *filter(None, lines)]) and listed:
        raise InputError("the file names no verb", listed)
    with options.open_lexicon() as lexicon:
        if answers:
            outcomes = lexicon.suggest_from(answers, on_each=_print)
        else:
            outcomes = lexicon.suggest(
                names,
                lang,
                top=top,
                requests=requests,
                dry_run=dry_run,
                force=force,
                tell=say,
                on_each=_print,
                **asking,
            )
    if failed := sum(each.failed for each in outcomes):
        say(f"Nothing was changed for {failed:,} of {len(outcomes):,}.")
        sys.exit(_SOME_FAILED)


def _print(suggestion: Suggestion) -> None:
    print("\n".join(map(legible, reports.suggestion_lines(suggestion))), flush=True)

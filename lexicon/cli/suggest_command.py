"""The command `valgraph suggest`, which has a language model suggest articles."""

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

_SOME_FAILED = 9  # the exit code if some verb got no usable answer


@app.command()
@options.shared(options.ASKING)
def suggest(
    verbs: Annotated[
        list[str] | None, Argument(metavar="VERB", help="The lemmas to ask about.")
    ] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Ask about the N commonest verbs.")
    ] = None,
    listed: Annotated[
        str | None,
        Option("--verbs", metavar="FILE", help="Ask about the verbs in this file, one a line."),
    ] = None,
    requests: Annotated[
        str | None,
        Option(
            metavar="FILE", help="Write the requests in OpenAI's Batch format, and send nothing."
        ),
    ] = None,
    answers: Annotated[
        str | None, Option(metavar="FILE", help="Store the answers in this output of a Batch.")
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Say what would go where, and send nothing.")
    ] = False,
    force: Annotated[
        bool, Option("--force", help="Replace an existing file of --requests.")
    ] = False,
    lang: options.AnyLang = None,
    **given: Any,
) -> None:
    """Have a language model suggest the articles of some verbs.

    The model is shown some of each verb's lines, and its answer is stored as an article with the
    status `suggested`. If its server needs a key, put that in VALGRAPH_MODEL_KEY.
    See docs/suggestions.md.

    \b
    valgraph suggest wydać brać --model NAME --url http://localhost:8080/v1
    """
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

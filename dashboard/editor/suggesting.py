"""The editor's Suggest button. Which model it asks, and where, is set when the dashboard starts."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import msgspec

from valgraph.dashboard.widgets import common
from valgraph.model.curation.suggestions import ASKING_VARIABLE, Asking, Suggestion
from valgraph.model.errors import InputError
from valgraph.views import reports

ASKING: Asking | None = msgspec.json.decode(
    os.environ.get(ASKING_VARIABLE, "null"), type=Asking | None
)

_pool = ThreadPoolExecutor()
# The latest request about each verb, by language and lemma. While one is running, a second click or
# a second visitor does not start and pay for another.
_running: dict[tuple[str, str], Future[list[Suggestion]]] = {}


class Step(msgspec.Struct):
    """One step in asking the model about a verb.

    `step` is `announce` to learn what would be sent, `send` to send it, or `wait` to learn whether
    the outcome is ready.
    """

    lang: str
    verb: str
    step: str


def answer(asked: Step) -> dict[str, Any]:
    """Carry out a step, and return the answer for the browser.

    A model takes minutes, so a thread waits for it. Meanwhile the answer is `isRunning`, and the
    browser keeps asking. `hasNoLines` says that the verb has no line left to ask about.
    """
    if not ASKING:
        raise InputError("this dashboard was started without a --model")
    word, lexicon, given = (
        (asked.lang, asked.verb),
        common.lexicon(),
        msgspec.structs.asdict(ASKING),
    )
    if asked.step == "announce":
        told: list[str] = []
        skipped = lexicon.suggest(asked.verb, asked.lang, dry_run=True, tell=told.append, **given)
        return {"told": [each.told for each in skipped] or told, "hasNoLines": bool(skipped)}
    if asked.step == "send" and (word not in _running or _running[word].done()):
        _running[word] = _pool.submit(lexicon.suggest, asked.verb, asked.lang, **given)
    if word in _running and not _running[word].done():
        return {"isRunning": True}
    outcomes = _running[word].result() if word in _running else []
    return {
        "told": [line for each in outcomes for line in reports.suggestion_lines(each)],
        "decisions": [each.decision.number for each in outcomes if each.decision],
    }

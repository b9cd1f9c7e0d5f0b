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
# By language and verb, so that a second click or a second visitor pays for no second answer.
_running: dict[tuple[str, str], Future[list[Suggestion]]] = {}


class Wish(msgspec.Struct):
    """The `step`: to `announce` what would be sent, to `send` it, or to `wait` for the outcome."""

    lang: str
    verb: str
    step: str


def answer(wish: Wish) -> dict[str, Any]:
    """An answer takes minutes, so it is waited for in a thread while the browser asks again."""
    if not ASKING:
        raise InputError("this dashboard was started without a --model")
    word, lexicon, given = (wish.lang, wish.verb), common.lexicon(), msgspec.structs.asdict(ASKING)
    if wish.step == "announce":
        told: list[str] = []
        idle = lexicon.suggest(wish.verb, wish.lang, dry_run=True, tell=told.append, **given)
        return {"told": [each.told for each in idle] or told, "isIdle": bool(idle)}
    if wish.step == "send" and (word not in _running or _running[word].done()):
        _running[word] = _pool.submit(lexicon.suggest, wish.verb, wish.lang, **given)
    if word in _running and not _running[word].done():
        return {"isRunning": True}
    outcomes = _running[word].result() if word in _running else []
    return {
        "told": [line for each in outcomes for line in reports.suggestion_lines(each)],
        "decisions": [each.decision.number for each in outcomes if each.decision],
    }

"""What a lexicographer has decided.

A decision names things by keys that last from build to build, and has no link to derived nodes.
Compound frames and meanings have no such keys, so a decision about one names its frames.
"""

from datetime import datetime
from typing import Literal

from msgspec import Struct

Action = Literal[
    "accept",
    "reject",
    "add",
    "grade",
    "reject-frame",
    "merge",
    "split",
    "name-meaning",
    "merge-lemma",
    "category",
    "pin",
    "comment",
    "undo",
]
OPINIONS = ("pewny", "wątpliwy", "zły", "archaiczny", "potoczny", "wulgarny")


class Decision(Struct, frozen=True, kw_only=True):
    """One decision. They apply in the order of their `number`.

    `lemma` is a verb, or for `category` a noun. A frame is its categories joined by `|`.
    `seen_uses` and `seen_schemata` are what the corpus said of the verb at the time.
    """

    number: int
    lang: str
    action: Action
    lemma: str
    schema: str | None = None
    frames: tuple[str, ...] = ()
    value: str | None = None
    who: str
    when: datetime
    seen_uses: float = 0
    seen_schemata: tuple[str, ...] = ()

"""Pinned sentences, which a decision holds only while a source does."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence

import msgspec
import polars as pl
from msgspec.structs import replace

from valgraph.model.decisions import Decision
from valgraph.model.entry import Example


def following(pins: Sequence[Decision], tables: Iterable[tuple[str, bytes]]) -> Iterator[Decision]:
    """The pins that change if these are all their language's sources, each a name and its table.

    A pin whose sentence none of them has keeps only a fingerprint, by which it finds it again.
    """
    wanted = {pin: pin.awaited or _fingerprint(pin.value or "") for pin in pins if pin.example}
    found: dict[str, dict[str, tuple[str, str | None]]] = {each: {} for each in wanted.values()}
    for source, table in tables if wanted else ():
        sentences = pl.read_parquet(table, columns=["text", "sentence_id"]).drop_nulls("text")
        for text, sentence_id in sentences.iter_rows():
            if (fingerprint := _fingerprint(text)) in found:
                found[fingerprint].setdefault(source, (text, sentence_id))
    for pin, fingerprint in wanted.items():
        example, holders = msgspec.json.decode(pin.example or "", type=Example), found[fingerprint]
        if example.source in holders or (pin.awaited and not holders):
            continue
        source = min(holders, default="")
        text, sentence_id = holders.get(source, ("", None))
        moved = replace(example, text=text, source=source, sentence_id=sentence_id)
        yield replace(
            pin,
            value=text or None,
            example=msgspec.json.encode(moved).decode(),
            awaited=None if holders else fingerprint,
        )


def _fingerprint(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:32]

"""Reading a table of decisions."""

import hashlib
import re
from collections import Counter

import msgspec
import polars as pl

from valgraph.loader.input_file import InputFile
from valgraph.loader.tables.table import LINE, Table
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Proposal
from valgraph.model.errors import InputError

_COLUMNS = ("action", "lemma", "schema", "frames", "value", "lang", "who", "when")
_OF_MEANINGS = ("meaning", "uses", "pattern", "idiom", "slot", "target", "article")


def read_proposals(file: InputFile) -> list[Proposal]:
    """Read a table of decisions, and return a proposal for each row.

    In the columns `frames` and `uses`, items are separated by spaces, commas or semicolons.
    """
    rows = Table(file, _COLUMNS[:2]).rows
    if rows.is_empty():
        raise InputError("the table has no decision", file.name)
    present = [name for name in (*_COLUMNS, *_OF_MEANINGS) if name in rows.columns]
    if nested := [name for name in present if rows.schema[name].is_nested()]:
        raise InputError(f"the column {nested[0]} holds neither text nor numbers", file.name)
    proposals = []
    seen: Counter[bytes] = Counter()
    for row in rows.select(pl.col(present).cast(pl.String), line=LINE).iter_rows(named=True):
        frames = re.findall(r"[^\s,;]+", re.sub(r"\s*\|\s*", "|", row.pop("frames", None) or ""))
        # Equal rows are numbered, so that each has a fingerprint of its own wherever it stands.
        more = [[name, row[name]] for name in _OF_MEANINGS if row.get(name)]
        content = msgspec.json.encode([frames, *map(row.get, _COLUMNS), *more])
        seen[content] += 1
        fingerprint = hashlib.sha256(b"%d%b" % (seen[content], content)).hexdigest()[:32]
        row["meanings"] = [meaning] if (meaning := row.pop("meaning", None)) else []
        row["uses"] = re.findall(r"[^\s,;]+", row.get("uses") or "")
        if text := row.pop("article", None):
            row["article"] = _article(text, file, row["line"])
        proposals.append(Proposal(**row, frames=frames, file=file.name, row=fingerprint))
    return proposals


def _article(text: str, file: InputFile, line: int) -> Article:
    try:
        return msgspec.json.decode(text, type=Article)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"this is no article as `curate list` writes one ({error})", file.name, line
        ) from None

"""Writing a corpus back as CoNLL-U, with valgraph's annotations added to the MISC column."""

from collections.abc import Iterator

import polars as pl

from valgraph.loader.corpus_reader import Analysis
from valgraph.model.errors import InputError

# Matches the MISC attributes that valgraph writes.
_OURS = r"^(Schema|Meaning|MeaningId|Idiom|Slot|Category)="


def with_marks(analysis: Analysis, marks: pl.DataFrame) -> Iterator[str]:
    """Yield the CoNLL-U text of each piece of the analysed block, with `marks` added to MISC.

    `marks` has the columns `word` (a word's number in the block) and `mark` (such as
    `Slot=np:acc`). Marks from an earlier annotation are removed from all words.
    """
    lines, words = analysis.trees.sentences[:2]
    places = lines.places(words["at"].gather(marks["word"])).with_columns(marks["mark"])
    for number, piece in enumerate(analysis.block):
        if "misc" not in piece.columns:
            raise InputError("global.columns has no MISC to write to", piece.file.name, 1)
        misc = piece.columns.index("misc")
        cells, mark = pl.col("text").str.split("\t"), pl.col("mark")
        old = cells.list.get(misc, null_on_oob=True).str.split("|")
        kept = old.list.filter((pl.element() != "_") & ~pl.element().str.contains(_OURS))
        both = kept.list.join("|").replace("", None), mark
        new = pl.concat_str(both, separator="|", ignore_nulls=True).replace("", "_")
        changed = pl.concat_list(cells.list.head(misc), new, cells.list.slice(misc + 1))
        was_marked = pl.col("text").str.contains(r"^\d.*[\t|]" + _OURS[1:])
        content = piece.content.decode().replace("\r\n", "\n").rstrip("\n").split("\n")
        numbers = range(piece.first_line, piece.first_line + len(content))
        text = pl.DataFrame({"text": content, "line": numbers})
        text = text.join(places.filter(piece=number), on="line", how="left", maintain_order="left")
        touched = text.with_row_index().filter(mark.is_not_null() | was_marked)
        rewritten = touched.select(changed.list.join("\t")).to_series()
        result = text["text"].scatter(touched["index"], rewritten)
        yield result.str.join("\n").item() + "\n\n"

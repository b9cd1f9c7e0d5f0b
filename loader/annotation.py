"""CoNLL-U written back as it was read, with more in the MISC column."""

from collections.abc import Iterator

import polars as pl

from valgraph.loader.corpus_reader import Analysis
from valgraph.model.errors import InputError

_OURS = r"^(Schema|Meaning|Slot|Category)="


def with_marks(analysis: Analysis, marks: pl.DataFrame) -> Iterator[str]:
    """The block's text, with each `mark` in the MISC of its `word` in place of earlier ones."""
    lines, words = analysis.trees.sentences[:2]
    places = lines.places(words["at"].gather(marks["word"])).with_columns(marks["mark"])
    for number, piece in enumerate(analysis.block):
        if "misc" not in piece.columns:
            raise InputError("global.columns has no MISC to write to", piece.file.name, 1)
        misc = piece.columns.index("misc")
        cells, mark = pl.col("text").str.split("\t"), pl.col("mark")
        old = cells.list.get(misc, null_on_oob=True).str.split("|")
        kept = old.list.filter((pl.element() != "_") & ~pl.element().str.contains(_OURS)).list.join(
            "|"
        )
        new = pl.concat_str(kept.replace("", None), mark, separator="|", ignore_nulls=True).replace(
            "", "_"
        )
        changed = pl.concat_list(cells.list.head(misc), new, cells.list.slice(misc + 1)).list.join(
            "\t"
        )
        was_marked = pl.col("text").str.contains(r"^\d.*[\t|]" + _OURS[1:])
        text = (
            pl.DataFrame(
                {"text": piece.content.decode().replace("\r\n", "\n").rstrip("\n").split("\n")}
            )
            .with_columns(line=pl.int_range(pl.len()) + piece.first_line)
            .join(
                places.filter(pl.col("piece") == number),
                on="line",
                how="left",
                maintain_order="left",
            )
        )
        touched = text.with_row_index().filter(mark.is_not_null() | was_marked)
        result = text["text"].scatter(touched["index"], touched.select(changed).to_series())
        yield result.str.join("\n").item() + "\n\n"

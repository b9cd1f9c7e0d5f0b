"""Treebanks with their obliques labelled as arguments or adjuncts, for fitting and for scoring.

The labels are read from the files beside the observations, which never see them: `obl:arg` is
rewritten as `obl` before the rules run.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from valgraph.loader.corpus.trees import Words
from valgraph.loader.corpus_reader import Analysis, CorpusReader, observe
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import load_profile
from valgraph.model.loading.report import Reading

_HIDDEN = "HiddenRelation="


def texts_of(path: Path) -> set[str]:
    """The sentences of a treebank, for keeping them out of other data."""
    return {line for line in InputFile.at(path).lines() if line.startswith("# text =")}


def labelled(paths: Iterable[Path], lang: str, without: set[str] = frozenset()) -> pl.DataFrame:
    """One observation for each use, with two lists by slot: `relations` and PropBank `roles`.

    A slot that is implied, or shared with another verb, has neither.
    """
    with TemporaryDirectory() as scratch:
        files = [
            _hidden(path, Path(scratch, f"{number}.conllu"), without)
            for number, path in enumerate(paths)
        ]
        return pl.concat(CorpusReader(load_profile(lang), Reading()).map(_with_labels, files))


def _hidden(path: Path, copy: Path, without: set[str]) -> InputFile:
    text = "".join(InputFile.at(path).lines())
    first, *rest = text.split("\n\n")
    if not without.isdisjoint(first.splitlines(True)):
        first = first.partition("\n")[0] if first.startswith("# global.columns") else ""
    sentences = [first, *(each for each in rest if without.isdisjoint(each.splitlines(True)))]
    text = re.sub(
        r"^((?:[^\t\n]*\t){7})obl:(arg|mod)\t([^\t]*)\t([^\t\n]*)",
        lambda line: (
            f"{line[1]}obl\t{line[3].replace('obl:arg', 'obl')}\t{line[4]}|{_HIDDEN}obl:{line[2]}"
        ),
        "\n\n".join(sentences),
        flags=re.MULTILINE,
    )
    copy.write_text(text, "utf-8")
    return InputFile(copy, str(path))


def _with_labels(analysis: Analysis) -> pl.DataFrame:
    verbs, slots = analysis.uses[:2]
    words = Words(analysis.trees, slots["word"].to_numpy())
    words = words.when(words.head.at == slots["verb_word"].to_numpy())
    misc = words.column("misc")
    labels = slots.select(
        "row",
        relations=pl.coalesce(misc.str.extract(rf"{_HIDDEN}([^|]*)"), words.column("deprel")),
        roles=misc.str.extract(r"PBArg=([^|]*)"),
    )
    by_use = verbs.select("row").join(
        labels.group_by("row").agg(pl.all()), on="row", how="left", maintain_order="left"
    )
    return observe(analysis, with_sentences=False).hstack(by_use.drop("row"))


def slot_labels(rows: pl.DataFrame) -> pl.DataFrame:
    """`row`, `position`, `relation` and `is_argument`, for the slots where the treebank tells."""
    relation, role = pl.col("relations"), pl.col("roles")
    lines = (
        rows.drop_nulls("relations")
        .select(
            "row", "relations", "roles", position=pl.int_ranges(relation.list.len(), dtype=pl.UInt8)
        )
        .explode("relations", "roles", "position")
    )
    by_relation = relation.replace_strict(
        {"obj": True, "iobj": True, "obl:arg": True, "obl": False, "obl:mod": False}, default=None
    )
    by_role = pl.when(relation.str.contains("^(obl|i?obj)") & (relation != "obl:agent")).then(
        ~role.str.contains("ARGM")
    )
    is_argument = by_role if lines["roles"].count() else by_relation
    return lines.select("row", "position", relation=relation, is_argument=is_argument).drop_nulls()

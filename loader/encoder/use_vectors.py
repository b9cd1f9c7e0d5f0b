"""The vectors of a verb's uses, encoded when they are first wanted and then kept on disk."""

import hashlib
import io
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
import polars as pl

from valgraph.loader.encoder.transformer import Transformer
from valgraph.model.errors import InputError
from valgraph.model.loading.settings import NO_ENCODER
from valgraph.model.tables.observations import USE_ID
from valgraph.model.tables.stages import CountedUses, UseVectors
from valgraph.support.output.destinations import output
from valgraph.support.progress import Progress

# How many words of context are encoded on each side of the verb.
_WORDS = 8
# The version of the method, by which cached vectors are known to be out of date. Raise it whenever
# the same model would give a use another vector.
_METHOD = 2
_LOCK = Lock()

_transformer = lru_cache(maxsize=1)(Transformer)


def checked_model(model: str) -> str:
    """Try out the model that `--encoder` names, and return the name to store in the settings.

    A folder is returned as its full path. A model that does not work raises InputError.
    """
    if model == NO_ENCODER:
        return model
    if not model.strip():
        raise InputError(f"--encoder needs a model's name or folder, or `{NO_ENCODER}`")
    if (folder := Path(model).expanduser()).is_dir():
        model = str(folder.resolve())
    _transformer.cache_clear()
    _transformer(model).vector("", "test", "")
    return model


class Encoder:
    """A function from uses to their vectors, which caches them in `folder`.

    The folder has a file for each verb, which may be deleted at any time.
    """

    def __init__(self, model: str, folder: Path, progress: Progress) -> None:
        self._model, self._folder, self._progress = model, folder, progress
        self._asked: set[Path] = set()

    def __call__(self, uses: CountedUses) -> UseVectors:
        """Return `row` and `vector` for some uses of one verb, all of which must have their text.

        Afterwards the verb's cache file holds only those of these uses that belong to a stored
        source, so that nothing remains of a sentence that was removed.
        """
        uses = uses.with_columns(USE_ID)
        file = self._folder / _file_name(uses["verb"][0])
        with _LOCK:
            self._asked.add(file)
            version = f"{_transformer(self._model).version} {_WORDS} {_METHOD}"
            kept = _read(file, version)
            new = uses.unique("id", keep="first").filter(~pl.col("id").is_in(list(kept)))
            known = kept | self._encoded(new)
            stored = sorted(set(uses.drop_nulls("source")["id"]))
            if stored != list(kept):
                _write(file, version, {name: known[name] for name in stored})
        vectors = np.array([np.frombuffer(known[name], np.float16) for name in uses["id"]])
        return uses.select("row", vector=vectors.astype(np.float32))

    def _encoded(self, uses: pl.DataFrame) -> dict[str, bytes]:
        """Encode the uses, and return each one's vector, as bytes, by its id.

        The verb is replaced by its lemma, so that uses are not alike merely for their tense and
        person.
        """
        if uses.is_empty():
            return {}
        vectors = {}
        spans = uses.select("id", "verb", "text", "place", pl.col("ends").list.first())
        with self._progress(f"Encoding {uses['verb'][0]}", len(uses)) as advance:
            for name, verb, text, start, end in spans.iter_rows():
                before, after = context(text, start, end or start)
                vector = _transformer(self._model).vector(before, verb, after)
                vectors[name] = vector.astype(np.float16).tobytes()
                advance(1)
        return vectors

    def forget_others(self) -> None:
        """Delete the vectors of the verbs that this encoder has not been asked about."""
        for file in set(self._folder.glob("*.parquet")) - self._asked:
            file.unlink(missing_ok=True)


def context(text: str, start: int, end: int) -> tuple[str, str]:
    """Return the few words before and after the verb at `text[start:end]`, with adjoining spaces.

    >>> context("She  will run, he said.", 10, 13)
    ('She will ', ', he said.')
    """
    before, after = re.split(r"\s+", text[:start]), re.split(r"\s+", text[end:])
    # The piece that touches the verb is punctuation, or empty if a space is there.
    return " ".join(before[-_WORDS - 1 :]), " ".join(after[: _WORDS + 1])


def _file_name(verb: str) -> str:
    return hashlib.blake2b(verb.encode(), digest_size=12).hexdigest() + ".parquet"


def _read(file: Path, version: str) -> dict[str, bytes]:
    with suppress(FileNotFoundError, pl.exceptions.PolarsError):
        table = pl.read_parquet(file.read_bytes())
        return dict(table.filter(version=version).select("id", "vector").iter_rows())
    return {}


def _write(file: Path, version: str, vectors: dict[str, bytes]) -> None:
    table = pl.DataFrame({"id": vectors.keys(), "vector": vectors.values()})
    packed = io.BytesIO()
    table.with_columns(version=pl.lit(version)).write_parquet(packed)
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with output(file) as written:
        written.write(packed.getvalue())

"""The load: read files, store them as sources, and build."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec
import polars as pl

from valgraph import building
from valgraph.analytics.categorisation import coverage
from valgraph.configuring import Changes
from valgraph.cypher.store import Store
from valgraph.extracting import Extraction, profile_with, read
from valgraph.loader import inputs
from valgraph.loader.categories import category_table
from valgraph.loader.files import InputFile
from valgraph.loader.inputs import Input, PathLike
from valgraph.loader.profile import has_profile
from valgraph.loader.reading import ReadOptions
from valgraph.loader.shipped import DEMO
from valgraph.model import observations
from valgraph.model.entry import tidy
from valgraph.model.errors import InputError
from valgraph.model.packing import packed
from valgraph.model.progress import Progress
from valgraph.model.report import LoadReport
from valgraph.model.stored import DEMO_SOURCE, Language, Source

_DEMO_LANGUAGE = "pl"
_MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Load:
    """One request to load: the files of each new source, and how to read them."""

    lang: str
    sources: dict[str, list[InputFile]]
    changes: Changes
    rules: PathLike | None = None
    parser: str | None = None
    strict: bool = False


def by_source(given: Sequence[Input], name: str | None) -> dict[str, list[InputFile]]:
    """Each PATH as a source of its own, or all of them under one name."""
    sources: dict[str, list[InputFile]] = {}
    for each in given:
        called = unicodedata.normalize("NFC", each.name if name is None else name).strip()
        if not called or len(called) > _MAX_NAME_LENGTH or not called.isprintable():
            raise InputError(
                f"{called[:60]!r} cannot name a source; give a short name with --source"
            )
        if called == DEMO_SOURCE:
            raise InputError(
                f"the name {called!r} is kept for the demo; give another with --source"
            )
        if name is None and sources.get(called, each.files) != each.files:
            raise InputError(
                f"two of the paths would both be the source {called!r}; group them with --source"
            )
        sources[called] = [*sources.get(called, []), *each.files]
    return sources


def load_demo(store: Store, progress: Progress) -> LoadReport:
    """Load the demo, unless that would mix it into a real Polish lexicon."""
    with store.writing(progress):
        if any(
            each.lang == _DEMO_LANGUAGE and each.name != DEMO_SOURCE for each in store.sources()
        ):
            note = "The lexicon has Polish sources of its own, so the demo was not added to it."
            return LoadReport(
                _DEMO_LANGUAGE,
                {},
                [note],
                building.finish_stale(store, progress).get(_DEMO_LANGUAGE),
            )
        with inputs.opened(DEMO) as given:
            job = Load(_DEMO_LANGUAGE, {DEMO_SOURCE: given[0].files}, Changes())
            return _load(store, job, progress)


def load(store: Store, job: Load, progress: Progress) -> LoadReport:
    """Read everything first, so that bad input leaves the lexicon as it was."""
    with store.writing(progress):
        return _load(store, job, progress)


def dry_run(job: Load, progress: Progress) -> LoadReport:
    """What a load into an empty lexicon would report. It needs no database."""
    profile = profile_with(job.lang, job.rules)[0]
    options = ReadOptions(profile, job.strict, job.parser, with_sentences=False)
    candidates = category_table(job.lang, job.changes.tables.get("categories"))
    seen: set[str] = set()
    readings = {
        name: _covered(read(inputs.distinct(files, seen), options, progress), candidates).reading
        for name, files in job.sources.items()
    }
    notes = [
        *_advice(job.lang, job.rules is not None, candidates),
        "This was a dry run: nothing was stored.",
    ]
    return LoadReport(job.lang, readings, notes, None)


def _load(store: Store, job: Load, progress: Progress) -> LoadReport:
    stored = {source.name: source for source in store.sources()}
    language = store.languages().get(job.lang, Language(job.lang))
    profile, rules = profile_with(job.lang, job.rules, language.rules)
    job.changes.check(language)
    own = job.changes.tables.get("categories", building.own_table(store, language, "categories"))
    candidates = category_table(job.lang, own)
    replaces_demo = (
        job.lang == _DEMO_LANGUAGE and DEMO_SOURCE in stored and DEMO_SOURCE not in job.sources
    )
    seen = {
        digest
        for source in stored.values()
        if source.lang == job.lang and not (replaces_demo and source.name == DEMO_SOURCE)
        for digest in source.files
    }
    with progress("Checking files"):
        batches = {name: inputs.distinct(files, seen) for name, files in job.sources.items()}
    for name, batch in batches.items():
        if batch.files and name in stored and name != DEMO_SOURCE:
            raise InputError(
                f"the source {name!r} exists, with other content; give a new name with --source, "
                "or withdraw the old one with `valgraph remove`"
            )

    added, readings, notes = [], {}, []
    for name, batch in batches.items():
        table, reading = _covered(
            read(batch, ReadOptions(profile, job.strict, job.parser), progress), candidates
        )
        readings[name] = reading
        if len(table):
            added.append(
                Source(
                    name=name,
                    lang=job.lang,
                    loaded=datetime.now(UTC),
                    files=tuple(batch.files),
                    rules_version=profile.version,
                    sentences=reading.sentences,
                    words=reading.words,
                    verb_uses=tidy(reading.verb_uses),
                    table=store.write_table(packed(table)),
                )
            )
        elif batch.files:
            notes.append(f"No verb was found in {name}, so it was not stored.")

    removed = (
        [DEMO_SOURCE] if added and job.lang == _DEMO_LANGUAGE and DEMO_SOURCE in stored else []
    )
    if removed and replaces_demo:
        notes.append("The demo was withdrawn, so that its counts do not mix with yours.")
    if added:
        notes += _advice(job.lang, rules is not None, candidates)
    if added or job.changes.alter(language) or rules != language.rules:
        job.changes.apply(store, msgspec.structs.replace(language, rules=rules), added, removed)
    return LoadReport(
        job.lang, readings, notes, building.finish_stale(store, progress).get(job.lang)
    )


def _covered(extraction: Extraction, candidates: pl.DataFrame) -> Extraction:
    rows = extraction.observations.with_row_index("row")
    fillers = observations.split_slots(rows).join(rows.select("row", "count"), on="row")
    extraction.reading.category_coverage = coverage(fillers, candidates)
    return extraction


def _advice(lang: str, has_own_rules: bool, candidates: pl.DataFrame) -> list[str]:
    advice = []
    if not has_profile(lang) and not has_own_rules:
        advice.append(
            f"No profile ships for {lang}, so the general rules were used; --rules FILE adds yours."
        )
    if candidates.is_empty():
        advice.append(
            f"There are no noun categories for {lang}, so its dictionary is syntactic only. To add "
            f"them, run `valgraph build --lang {lang} --categories FILE` on a table with the "
            "columns lemma and category."
        )
    return advice

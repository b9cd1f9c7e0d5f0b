"""The load: read files, store them as sources, and build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import chain

import msgspec
import polars as pl

from valgraph.analytics.categorise.nouns import coverage, noun_heads
from valgraph.cypher.store import Store
from valgraph.jobs import build as building
from valgraph.jobs.configure import Changes, read_by_other_rules
from valgraph.jobs.extract import profile_with, read
from valgraph.jobs.stored import learnt
from valgraph.loader.files import inputs
from valgraph.loader.files.inputs import Batch, Input
from valgraph.loader.files.source_names import Planned, plan
from valgraph.loader.profile import Profile, has_profile, load_profile
from valgraph.loader.reading import ReadOptions, in_runs
from valgraph.loader.shipped import DEMO
from valgraph.loader.wordnets.category_tables import category_table
from valgraph.model.entry import tidy
from valgraph.model.errors import InputError
from valgraph.model.report import LoadReport, Reading
from valgraph.model.stored import DEMO_SOURCE, Language, Source
from valgraph.model.tables import observations
from valgraph.support.parts import Parts
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress
from valgraph.views import reports

_DEMO_LANGUAGE = "pl"
_REASONS_SHOWN = 3
_INPUT_BYTES_IN_MEMORY = 600_000_000


@dataclass(frozen=True)
class Load:
    """One request to load: the paths, and what to do with them."""

    lang: str
    given: Sequence[Input]
    changes: Changes = field(default_factory=Changes)
    source: str | None = None
    replace: bool = False
    append: bool = False
    rules: PathLike | None = None
    parser: str | None = None
    strict: bool = False
    scheduler: str | None = None


def load(store: Store, job: Load, progress: Progress) -> LoadReport:
    """Read everything first, so that bad input leaves the lexicon as it was."""
    if job.replace and job.append:
        raise InputError("give --replace or --append, not both")
    names = job.source or ", ".join(each.name for each in job.given)
    verb = "replace" if job.replace else "append" if job.append else "load"
    with store.writing(f"{verb} {names[:200]} ({job.lang})", progress):
        stored = {source.name: source for source in store.sources()}
        return _load(store, job, plan(job.given, job.source, job.lang, stored), stored, progress)


def load_demo(store: Store, progress: Progress) -> LoadReport:
    """Load the demo, unless that would mix it into a real Polish lexicon."""
    with store.writing("demo", progress), inputs.opened(DEMO) as given:
        stored = {source.name: source for source in store.sources()}
        if any(
            each.lang == _DEMO_LANGUAGE and each.name != DEMO_SOURCE for each in stored.values()
        ):
            note = "The lexicon has Polish sources of its own, so the demo was not added to it."
            return LoadReport(
                _DEMO_LANGUAGE,
                {},
                [note],
                building.finish_stale(store, progress).get(_DEMO_LANGUAGE),
            )
        job = Load(_DEMO_LANGUAGE, given, replace=True)
        return _load(store, job, {DEMO_SOURCE: Planned(given[0].files)}, stored, progress)


def dry_run(job: Load, progress: Progress) -> LoadReport:
    """What a load into an empty lexicon would report. It needs no database."""
    options = ReadOptions(
        profile_with(job.lang, job.rules)[0], job.strict, job.parser, with_sentences=False
    )
    candidates = category_table(job.lang, job.changes.tables.get("categories"))
    seen: set[str] = set()
    readings = {
        name: _packed_runs(
            job, inputs.distinct(files, seen, unread), options, candidates, progress
        )[1]
        for name, (files, _, unread) in plan(job.given, job.source, job.lang, {}).items()
    }
    _refuse_without_verbs(readings)
    notes = [
        *_advice(job.lang, job.rules is not None, candidates),
        "This was a dry run: nothing was stored.",
    ]
    return LoadReport(job.lang, readings, notes, None)


def _load(
    store: Store,
    job: Load,
    planned: Mapping[str, Planned],
    stored: Mapping[str, Source],
    progress: Progress,
) -> LoadReport:
    language = store.languages().get(job.lang, Language(job.lang))
    profile, rules = profile_with(job.lang, job.rules, language.rules)
    job.changes.check(language)
    others = [
        each for each in stored.values() if each.lang == job.lang and each.name != DEMO_SOURCE
    ]
    if others and not job.replace:
        _refuse_other_rules(profile, language, others)
    categories = job.changes.add_to_stored(store, language)
    own = job.changes.tables.get("categories", learnt.own_table(store, language, "categories"))
    candidates = category_table(job.lang, own)
    with progress("Checking files"):
        batches = _new_content(job, planned, stored, profile.version)

    added, readings, notes = [], {}, []
    for name, batch in batches.items():
        options = ReadOptions(profile, job.strict, job.parser)
        runs, readings[name] = _packed_runs(job, batch, options, candidates, progress)
        if readings[name].verbs:
            earlier = stored.get(name) if job.append else None
            source = _source(
                store, name, job.lang, batch, runs, readings[name], profile.version, earlier
            )
            added.append(
                msgspec.structs.replace(
                    source, origin=stored[name].origin if name in stored else planned[name].origin
                )
            )
        elif batch.files and job.replace and name in stored:
            raise InputError(f"no verb was found to replace {name!r}; `valgraph remove` drops it")
        elif batch.files:
            notes.append(f"No verb was found in {name}, so nothing was stored for it.")

    _refuse_without_verbs(readings)
    removed = [source.name for source in added if source.name in stored]
    if behind := read_by_other_rules(
        profile, [each for each in others if each.name not in removed]
    ):
        notes.append(
            f"These sources were read with other rules: {', '.join(behind)}. "
            "Load each again with --replace."
        )
    if job.replace or job.append:
        notes += [
            f"There was no source {source.name!r}, so it was made; --source names an existing one."
            for source in added
            if source.name not in (*stored, DEMO_SOURCE)
        ]
    if added and job.lang == _DEMO_LANGUAGE and DEMO_SOURCE in stored.keys() - planned.keys():
        removed.append(DEMO_SOURCE)
        notes.append("The demo was withdrawn, so that its counts do not mix with yours.")
    if added:
        notes += _advice(job.lang, rules is not None, candidates)
    if added or job.changes.alter(language) or rules != language.rules:
        job.changes.apply(store, msgspec.structs.replace(language, rules=rules), added, removed)
    build = building.finish_stale(store, progress).get(job.lang)
    return LoadReport(job.lang, readings, notes, build and replace(build, categories=categories))


def _refuse_other_rules(profile: Profile, language: Language, sources: Sequence[Source]) -> None:
    """Rules act as a file is read, so new ones would not reach the sources that are stored."""
    if profile.own_digest != load_profile(language.lang, language.rules).own_digest:
        names = ", ".join(source.name for source in sources)
        raise InputError(
            f"these are not the rules that {language.lang} has, with which {names} would stay "
            "as read; to change the rules, load those again with --rules and --replace"
        )


def _refuse_without_verbs(readings: Mapping[str, Reading]) -> None:
    """New files that give nothing at all are a mistake, and must not look like a success."""
    read = {name: reading for name, reading in readings.items() if reading.files}
    if read and not any(reading.verbs for reading in read.values()):
        left_out = [line for reading in read.values() for line in reports.warnings(reading)]
        cause = f"no verb was found in {', '.join(read)}, so nothing was stored"
        raise InputError(". ".join([cause, *left_out[:_REASONS_SHOWN]]))


def _new_content(
    job: Load, planned: Mapping[str, Planned], stored: Mapping[str, Source], rules_version: str
) -> dict[str, Batch]:
    """For each source, the files that would not be counted twice."""
    going = {DEMO_SOURCE, *(planned if job.replace else ())}
    staying = (
        source for source in stored.values() if source.lang == job.lang and source.name not in going
    )
    seen = {digest for source in staying for digest in source.files}
    batches = {}
    for name, (files, _, unread) in planned.items():
        batch, old = inputs.distinct(files, seen, unread), stored.get(name)
        if old and old.lang != job.lang:
            raise InputError(
                f"the source {name!r} exists in {old.lang}; give another name with --source"
            )
        if old and batch.files and not (job.replace or job.append):
            raise InputError(
                f"the source {name!r} exists, with other content; give --append to add to it, "
                "--replace to replace it, or another name with --source"
            )
        if old and job.replace:
            if not batch.files:
                raise InputError(
                    f"all that would replace {name!r} is counted under another source; "
                    "`valgraph remove` drops either"
                )
            is_same = (set(old.files), old.rules_version) == (set(batch.files), rules_version)
            if is_same and not job.parser:  # which parser made a source is not stored
                batch = Batch({}, 0, [file.name for file in files], unread)
        batches[name] = batch
    return batches


def _source(
    store: Store,
    name: str,
    lang: str,
    batch: Batch,
    runs: Parts[pl.DataFrame],
    reading: Reading,
    rules_version: str,
    earlier: Source | None,
) -> Source:
    files, sentences, words = tuple(batch.files), reading.sentences, reading.words
    uses, rivals = (
        runs.tally(pl.DataFrame.select, observations.total(), pl.count("group")).sum().row(0)
    )
    if earlier:
        uses, rivals = uses + earlier.verb_uses, rivals + earlier.has_rivals
        files, sentences, words = (
            earlier.files + files,
            earlier.sentences + sentences,
            earlier.words + words,
        )
        rules_version = " ".join(sorted({*earlier.rules_version.split(), rules_version}))
    kept = store.pieces(earlier.table) if earlier else ()
    return Source(
        name=name,
        lang=lang,
        loaded=datetime.now(UTC),
        files=files,
        rules_version=rules_version,
        sentences=sentences,
        words=words,
        verb_uses=tidy(uses),
        has_rivals=rivals > 0,
        table=store.put_runs(in_runs(chain(kept, runs.drained()))),
    )


def _packed_runs(
    job: Load, batch: Batch, options: ReadOptions, candidates: pl.DataFrame, progress: Progress
) -> tuple[Parts[pl.DataFrame], Reading]:
    """The files' observations, which wait on disk if they are many, and the report."""
    reading, nouns = Reading(), []
    runs: Parts[pl.DataFrame] = Parts(on_disk=batch.size > _INPUT_BYTES_IN_MEMORY)
    for table in read(batch, options, reading, progress, job.scheduler):
        if len(table):
            runs.append(table)
            nouns.append(noun_heads(table))
    if nouns:
        reading.category_coverage = coverage(pl.concat(nouns), candidates)
    return runs, reading


def _advice(lang: str, has_own_rules: bool, candidates: pl.DataFrame) -> list[str]:
    advice = []
    if not has_profile(lang) and not has_own_rules:
        advice.append(
            f"No profile ships for {lang}, so the general rules were used; --rules FILE adds yours."
        )
    if candidates.is_empty():
        advice.append(
            f"There are no noun categories for {lang}, so its dictionary is syntactic only. To add "
            f"them, run `valgraph build --lang {lang} --categories FILE` on a wordnet, or on a "
            "table with the columns lemma and category."
        )
    return advice

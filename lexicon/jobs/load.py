"""The load: read files, store them as sources, and build."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import msgspec
import polars as pl

from valgraph import jobs
from valgraph.analytics.categorise.nouns import coverage, noun_heads
from valgraph.cypher.store import Store
from valgraph.jobs import build
from valgraph.jobs.configure import Changes, read_by_other_rules
from valgraph.jobs.extract import profile_with, read
from valgraph.jobs.stored import documents, fits, source_data, source_updates
from valgraph.jobs.stored.migrations import format_1
from valgraph.jobs.stored.source_data import SourceData
from valgraph.jobs.stored.source_updates import LoadOptions, SourceUpdate
from valgraph.loader.documents import kept_fields, split_into_documents
from valgraph.loader.files import inputs
from valgraph.loader.files.inputs import Batch, Input
from valgraph.loader.files.source_names import Planned, plan
from valgraph.loader.profile import Profile, has_profile, load_profile
from valgraph.loader.reading import Format, ReadOptions, format_of
from valgraph.loader.shipped import DEMO
from valgraph.loader.wordnets.category_tables import category_table
from valgraph.model.errors import InputError
from valgraph.model.loading.report import LoadReport, Reading
from valgraph.model.loading.stored import DEMO_SOURCE, Language, Source, may_keep_fit
from valgraph.model.search.suggestions import no_source
from valgraph.model.tables.observations import COLUMNS, FILE_DIGITS, without_wording
from valgraph.model.tables.source_tables import as_ranges, joined, outside
from valgraph.support.cluster import Cluster
from valgraph.support.garbage import release_freed
from valgraph.support.parts import Parts
from valgraph.support.paths import PathLike
from valgraph.support.progress import Progress
from valgraph.views import reports
from valgraph.views.plurals import counted

_DEMO_LANGUAGE = "pl"
_REASONS_SHOWN = 3  # how many warnings are quoted when no verb was found
# If a source's files are larger than this, decompressed, its uses wait on disk as they are read.
_INPUT_BYTES_IN_MEMORY = 600_000_000


@dataclass(frozen=True)
class Load:
    """One request to load: the paths, and what to do with them.

    Attributes:
        lang: The language's code.
        given: The opened paths. Each becomes a source, unless `source` is given.
        changes: New settings for the language.
        source: One name under which to store all the paths.
        replace: Whether the files replace a stored source of the same name.
        append: Whether they add to such a source.
        rules: A profile to lay over the language's own.
        parser: The spaCy model that parses raw text.
        strict: Whether a broken sentence stops the load, instead of being skipped.
        cluster: The Dask cluster on which to read and build.
        with_sentences: Whether to store sentences. With None, a stored source stays as it is,
            and a new one stores them.
        metadata: Tables that describe documents.
    """

    lang: str
    given: Sequence[Input]
    changes: Changes = field(default_factory=Changes)
    source: str | None = None
    replace: bool = False
    append: bool = False
    rules: PathLike | None = None
    parser: str | None = None
    strict: bool = False
    cluster: Cluster | None = None
    with_sentences: bool | None = None
    metadata: Sequence[PathLike] = ()


class _Read(NamedTuple):
    """The result of reading one source's files.

    `comments` is the metadata in their comments, `reading` the report, and `verbs` their lemmas.
    """

    data: SourceData
    comments: pl.DataFrame
    reading: Reading
    verbs: set[str]


def load(store: Store, job: Load, progress: Progress) -> LoadReport:
    """Read the job's files, store them as sources, build the language, and return a report.

    Everything is read before anything is stored, so bad input leaves the lexicon as it was.
    """
    if job.replace and job.append:
        raise InputError("give --replace or --append, not both")
    names = job.source or ", ".join(each.name for each in job.given)
    verb = "replace" if job.replace else "append" if job.append else "load"
    with store.writing(f"{verb} {names[:200]} ({job.lang})", progress):
        stored = {source.name: source for source in store.sources()}
        return _load(store, job, plan(job.given, job.source, job.lang, stored), stored, progress)


def load_demo(store: Store, drafts: bool, progress: Progress) -> LoadReport:
    """Load the demo, unless that would mix it into a real Polish lexicon.

    With `drafts`, its verbs do not get the suggested articles that come with it.
    """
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
                build.finish_stale(store, progress).get(_DEMO_LANGUAGE),
            )
        job = Load(_DEMO_LANGUAGE, given, replace=True)
        report = _load(store, job, {DEMO_SOURCE: Planned(given[0].files)}, stored, progress)
        if not drafts:
            jobs.demo_articles.add(store, _DEMO_LANGUAGE, progress)
        return report


def dry_run(job: Load, progress: Progress) -> LoadReport:
    """Read the files, and report as a load into an empty lexicon would. It needs no database."""
    profile = profile_with(job.lang, job.rules)[0]
    candidates = category_table(job.lang, job.changes.tables.get("categories"))
    documents.given_tables(job.metadata)
    updates = {
        name: SourceUpdate(inputs.distinct(files, unread), keeps_sentences=False)
        for name, (files, _, unread) in plan(job.given, job.source, job.lang, {}).items()
    }
    found = {
        name: _read(job, name, updates[name], profile, candidates, progress) for name in updates
    }
    readings = {name: each.reading for name, each in found.items()}
    _refuse_without_verbs(readings)
    _report_repeats([], found, updates)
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
    """Carry out a load while holding the lock.

    `planned` has the files for each source's name, and `stored` the sources of all languages.
    """
    language = store.languages().get(job.lang, Language(job.lang))
    profile, rules = profile_with(job.lang, job.rules, language.rules)
    job.changes.check(language)
    present = {name: each for name, each in stored.items() if each.lang == job.lang}
    others = [each for each in present.values() if each.name != DEMO_SOURCE]
    if others and not job.replace:
        _refuse_other_rules(profile, language, others)
    categories = job.changes.add_to_stored(store, language)
    own = job.changes.tables.get("categories", fits.own_table(store, language, "categories"))
    candidates = category_table(job.lang, own)
    options = LoadOptions(
        job.lang, job.replace, job.append, job.with_sentences, profile.version, bool(job.parser)
    )
    with progress("Checking files"):
        tables = documents.given_tables(job.metadata)
        updates = _plan_updates(planned, stored, others, options)
        beside, notes = documents.tables_beside(
            {name: each.batch for name, each in updates.items()}
        )
    found = {
        name: _read(job, name, updates[name], profile, candidates, progress) for name in updates
    }
    readings = {name: each.reading for name, each in found.items()}
    for name, reading in readings.items():
        reading.passed_over = [
            each for each in reading.passed_over if each.file not in {t.file for t in beside[name]}
        ]
        if reading.files and not reading.verbs:
            if job.replace and name in stored:
                raise InputError(
                    f"no verb was found to replace {name!r}; `valgraph remove` drops it"
                )
            notes.append(f"No verb was found in {name}, so nothing was stored for it.")
    _refuse_without_verbs(readings)

    with progress("Storing"):
        added = {
            source.name: msgspec.structs.replace(
                source, origin=(stored.get(source.name) or planned[source.name]).origin
            )
            for source in _new_sources(store, others, updates, found, options)
        }
        sources = present | added
        if added and DEMO_SOURCE in sources.keys() - planned.keys():
            del sources[DEMO_SOURCE]
            notes.append("The demo was withdrawn, so that its counts do not mix with yours.")
        if added:
            sources = {
                each.name: each
                for each in source_data.with_repeats_resolved(store, [*sources.values()])
            }
        if tables and not updates and job.source and job.source not in sources:
            raise no_source(job.source, sources)
        named = updates or ([job.source] if job.source else sources)
        described = [sources[name] for name in named if name in sources]
        if job.replace and updates:
            described = [documents.by_comments_alone(store, each) for each in described]
        told, unused = documents.with_tables(store, described, beside, tables)
        sources |= {each.name: each for each in described} | told
        if job.replace:
            notes += documents.notes_on_lost_metadata(store, present, sources)

    notes += unused
    notes += _notes(job, profile, present, sources, updates, added)
    if added:
        notes += _advice(job.lang, rules is not None, candidates)
    changed = [each for name, each in sources.items() if each != present.get(name)]
    verbs: set[str] | None = None
    is_unchanged = not job.changes.would_change(language) and rules == language.rules
    is_replaced = any(name in present and not updates[name].earlier for name in added)
    is_replaced |= any(updates[name].is_upgrade for name in added)
    if (
        changed
        and is_unchanged
        and not is_replaced
        and may_keep_fit(present.values(), [*sources.values()])
    ):
        store.change(language, added=changed)
        if not language.stale:
            verbs = {verb for each in found.values() for verb in each.verbs}
    elif changed or not is_unchanged:
        removed = [name for name in present if name not in sources]
        if DEMO_SOURCE in removed:
            jobs.demo_articles.withdraw(store, job.lang, progress)
        job.changes.apply(store, msgspec.structs.replace(language, rules=rules), changed, removed)
    found.clear()  # the build needs the memory
    built = (
        None if verbs is None else build.build(store, job.lang, progress, False, job.cluster, verbs)
    )
    built = build.finish_stale(store, progress, job.cluster).get(job.lang, built)
    return LoadReport(job.lang, readings, notes, built and replace(built, categories=categories))


def _notes(
    job: Load,
    profile: Profile,
    before: Mapping[str, Source],
    after: Mapping[str, Source],
    updates: Mapping[str, SourceUpdate],
    added: Mapping[str, Source],
) -> Iterator[str]:
    """Yield notes on what a load did to the sources, where its figures do not show that."""
    kept = [each for name, each in after.items() if name not in (*added, DEMO_SOURCE)]
    if outdated := read_by_other_rules(profile, kept):
        yield (
            f"These sources were read with other rules: {', '.join(outdated)}. "
            "Load each again with --replace."
        )
    for name in added:
        if job.with_sentences is None and not updates[name].keeps_sentences:
            yield f"The source {name!r} stays without sentences; --replace --sentences stores them."
        if after[name].repeated_uses and not after[name].verb_uses:
            yield f"The source {name!r} is stored as a copy, and counts if its original is removed."
        if updates[name].is_upgrade:
            yield f"The source {name!r} was read again, and now has each of its uses."
        elif (job.replace or job.append) and name not in (*before, DEMO_SOURCE):
            yield f"There was no source {name!r}, so it was made; --source names an existing one."
    for source in kept:
        if (moved := before[source.name].verb_uses - source.verb_uses) > 0:
            yield f"Now counted under another source: {counted(moved, 'use')} of {source.name!r}."
    yield from reports.old_sources(after[name] for name in updates if name in after)


def _refuse_other_rules(profile: Profile, language: Language, sources: Sequence[Source]) -> None:
    """Raise InputError if the profile has other rules of the user's than the language has.

    Rules act as a file is read, so new ones would not reach the `sources` that are stored.
    """
    if profile.own_digest != load_profile(language.lang, language.rules).own_digest:
        names = ", ".join(source.name for source in sources)
        raise InputError(
            f"these are not the rules that {language.lang} has, with which {names} would stay "
            "as read; to change the rules, load those again with --rules and --replace"
        )


def _refuse_without_verbs(readings: Mapping[str, Reading]) -> None:
    """Raise InputError if new files were read and none had a verb, which is no success."""
    read = {name: reading for name, reading in readings.items() if reading.files}
    if read and not any(reading.verbs for reading in read.values()):
        left_out = [line for reading in read.values() for line in reports.warnings(reading)]
        cause = f"no verb was found in {', '.join(read)}, so nothing was stored"
        raise InputError(". ".join([cause, *left_out[:_REASONS_SHOWN]]))


def _plan_updates(
    planned: Mapping[str, Planned],
    stored: Mapping[str, Source],
    own: Sequence[Source],
    options: LoadOptions,
) -> dict[str, SourceUpdate]:
    """Decide what the load does to each source. `own` are the language's, without the demo."""
    batches = {name: inputs.distinct(files, unread) for name, (files, _, unread) in planned.items()}
    batches = source_updates.with_old_names(batches, stored, options.lang)
    staying = [each for each in own if not (options.replace and each.name in batches)]
    return {
        name: source_updates.plan_update(
            name, batch, stored.get(name), [each for each in staying if each.name != name], options
        )
        for name, batch in batches.items()
    }


def _read(
    job: Load,
    name: str,
    update: SourceUpdate,
    profile: Profile,
    candidates: pl.DataFrame,
    progress: Progress,
) -> _Read:
    """Read one source's files. The uses wait on disk if the files are large.

    `candidates` is the table of noun categories, whose coverage goes into the report.
    """
    batch, reading, nouns, beside = update.batch, Reading(), [], []
    verbs: set[str] = set()
    runs: Parts[pl.DataFrame] = Parts(on_disk=batch.size > _INPUT_BYTES_IN_MEMORY)
    options = ReadOptions(profile, job.strict, job.parser)
    for run in read(batch, options, reading, progress, job.cluster):
        runs.append(run.uses if update.keeps_sentences else without_wording(run.uses))
        beside.append(run._replace(uses=pl.DataFrame(schema=COLUMNS)))
        nouns.append(noun_heads(run.uses))
        verbs.update(run.uses["verb"].unique())
        del run
    release_freed()
    if reading.verbs:
        reading.category_coverage = coverage(pl.concat(nouns), candidates)
    index, comments = split_into_documents(*joined(beside)[1:])
    if not update.keeps_sentences:  # any other comment may quote the text
        comments = comments.filter(pl.col("field").is_in(kept_fields(comments["field"])))
    # Raw text and its parse have different line numbers, so a text file is matched to an old file
    # only if it is identical to it.
    old_prefixes = {
        digest: old
        for digest, file in batch.files.items()
        if (old := update.old_prefixes.get(digest))
        and (digest in old or format_of(file) is not Format.TEXT)
    }
    index = format_1.with_old_prefixes(index, old_prefixes)
    return _Read(
        SourceData(name, index, runs.__iter__, update.keeps_sentences, is_new=True),
        comments,
        reading,
        verbs,
    )


def _new_sources(
    store: Store,
    present: Sequence[Source],
    updates: Mapping[str, SourceUpdate],
    found: Mapping[str, _Read],
    options: LoadOptions,
) -> Iterator[Source]:
    """Store the tables of each source that is made, replaced or added to, and yield the source.

    A source whose files bring nothing new is left out.
    """
    if not (found := {name: each for name, each in found.items() if each.reading.verbs}):
        return
    staying = [each for each in present if each.name not in found or updates[each.name].earlier]
    data = {each.name: source_data.data_of(store, each) for each in staying}
    data |= {
        name: source_updates.without_reread_files(data[name], updates[name])
        for name in found
        if name in data
    }
    repeats = _report_repeats([*data.values()], found, updates)
    for name, (new, comments, *_) in found.items():
        for source in staying:
            if data[source.name].old_files and not updates[name].is_upgrade:
                _refuse_old_examples(store, source, updates[name].batch, new, repeats[name])
        both = [data[name], new] if name in data else [new]
        if made := source_updates.joined_source(store, updates[name], both, comments, options):
            yield made


def _report_repeats(
    stored: Sequence[SourceData], found: Mapping[str, _Read], updates: Mapping[str, SourceUpdate]
) -> dict[str, pl.DataFrame]:
    """Find the newly read lines that are counted already, and add them to each source's report.

    Return their ranges, by source.
    """
    copies = source_data.repeats_between_sources([*stored, *(each.data for each in found.values())])
    repeats = {}
    for (name, (data, _, reading, _)), is_copy in zip(
        found.items(), copies[len(stored) :], strict=True
    ):
        figures = source_data.figures(data.lines.filter(is_copy))
        reading.repeated_sentences, _, reading.repeated_uses = figures
        whole = set(data.lines["file"].unique()) - set(data.lines["file"].filter(~is_copy).unique())
        files = updates[name].batch.files
        reading.repeated_files = reading.repeated_files + [
            file.name
            for digest, file in files.items()
            if digest[:FILE_DIGITS] in whole or is_copy.all()
        ]
        repeats[name] = as_ranges(data.lines, is_copy)
    return repeats


def _refuse_old_examples(
    store: Store, source: Source, batch: Batch, new: SourceData, repeats: pl.DataFrame
) -> None:
    """Raise InputError if the new files seem to have an edited copy of a file of format 1.

    The source's examples reveal such a copy, but not how much of it is counted already.
    """
    uses = (outside(part, repeats) for part in new.uses())
    if found := format_1.file_with_examples(store, source, uses):
        names = (file.name for digest, file in batch.files.items() if digest.startswith(found))
        raise InputError(
            f"it has sentences that {source.name!r} counts, and an earlier release stored that "
            "source without saying which; load its own files again first, or --replace it",
            next(names, new.name),
        )


def _advice(lang: str, has_own_rules: bool, candidates: pl.DataFrame) -> list[str]:
    """Return advice for a language that has no profile, or no noun categories in `candidates`."""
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

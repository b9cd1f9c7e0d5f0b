"""The wording of reports on loads, builds and other jobs, for the terminal and the dashboard."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from valgraph.model.curation.suggestions import Suggestion
from valgraph.model.loading.report import (
    BuildReport,
    CategoriesChange,
    LoadReport,
    PassedOver,
    Reading,
    Unread,
)
from valgraph.model.loading.stored import Job, Kept, Source
from valgraph.views.plurals import counted

# A list in a report names this many items, and only counts the others.
_SHOWN = 5
_TIME = "%Y-%m-%d %H:%M UTC"
# How a report words each reason for not reading a file.
_UNREAD = {
    Unread.RAW_TEXT: "raw text beside corpora or counts",
    Unread.OTHER_TABLE: "tables without the columns verb, schema and count",
    Unread.OTHER_FORMAT: "in no format that is read",
    Unread.RESULT: "written by valgraph",
    Unread.DRAFT: "not to be released",
    Unread.COPY: "spare or unfinished copies",
    Unread.LINK: "links that cannot be followed",
    Unread.NOTES: "notes",
}


def load_lines(report: LoadReport) -> Iterator[str]:
    """Yield a line for each source that a load read, and one for the build that followed it."""
    for name, reading in report.sources.items():
        yield f"{name}: {summary(reading)}"
    if report.build:
        yield build_line(report.build)


def summary(reading: Reading) -> str:
    """Return a line that counts the sentences, uses, verbs and so on that a source gave."""
    if not reading.files:
        return "nothing new"
    parts = [f"{counted(reading.verb_uses, 'use')} of {counted(reading.verbs, 'verb')}"]
    if reading.sentences:
        parts.insert(
            0, f"{counted(reading.sentences, 'sentence')}, {counted(reading.words, 'word')}"
        )
        parts.append(f"{counted(reading.skipped, 'sentence')} skipped")
        parts.append(counted(reading.not_slots.total(), "unrecognised slot"))
    if reading.category_coverage is not None:
        parts.append(f"category coverage {reading.category_coverage:.0%} of nouns")
    if reading.repeated_uses:
        sentences = counted(reading.repeated_sentences, "sentence")
        uses = counted(reading.repeated_uses, "use")
        repeated = f"{uses} in {sentences}" if reading.repeated_sentences else uses
        return f"{', '.join(parts)}; already counted, and not added again: {repeated}"
    return ", ".join(parts)


def warnings(reading: Reading) -> Iterator[str]:
    """Yield a warning for each kind of thing that was left out when a source was read."""
    if reading.repeated_files:
        yield f"Already counted, and not counted again: {_first(reading.repeated_files)}"
    yield from passed_over_lines(reading.passed_over)
    for fault in reading.faults:
        yield f"Skipped a sentence: {fault}"
    if reading.skipped > len(reading.faults):
        yield f"Skipped {counted(reading.skipped - len(reading.faults), 'more broken sentence')}"
    if reading.not_verbs:
        yield f"Left out, as lemmas that are not verbs: {_commonest(reading.not_verbs)}"
    if reading.not_slots:
        yield f"Left out, unrecognised slots: {_commonest(reading.not_slots)}"


def passed_over_lines(files: Sequence[PassedOver]) -> Iterator[str]:
    """Yield a line for each reason why files were not read, with the names of those files."""
    for reason, words in _UNREAD.items():
        if names := [each.file for each in files if each.reason is reason]:
            yield f"Passed over, as {words}: {_first(names)}"


def _first(names: Sequence[str]) -> str:
    """Join the first few names, and count the others: `a, b, c, d, e and 3 more`."""
    more = f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else ""
    return ", ".join(names[:_SHOWN]) + more


def _commonest(counts: Counter[str]) -> str:
    """Return the total count, followed by the commonest names with their counts in brackets."""
    listed = ", ".join(f"{name} {count:,}" for name, count in counts.most_common(_SHOWN))
    return f"{counts.total():,} ({listed}{', …' if len(counts) > _SHOWN else ''})"


def build_line(report: BuildReport) -> str:
    """Return a line that gives the size of a language's lexicon after a build, and what changed.

    It also names the decisions that rest, which means that no source has what they are about.
    """
    categories = f"; {_categories(report.categories)}" if report.categories else ""
    named = [f"{each.number} ({each.action} {each.lemma})" for each in report.resting]
    resting = f". Decisions that rest until a source has what they name: {_first(named)}"
    return (
        f"{report.lang}: {counted(report.verbs, 'verb')}, {counted(report.schemata, 'schema')}, "
        f"{counted(report.frames, 'frame')}, {counted(report.compound_frames, 'compound frame')}; "
        f"{counted(report.written, 'entry')} written, "
        f"{report.removed:,} removed{categories}{resting if named else ''}"
    )


def _categories(change: CategoriesChange) -> str:
    if not change.given:
        return "only the shipped categories are used now"
    told = f"categories were stored for {counted(change.given, 'noun')}"
    if change.replaced or change.kept:
        told += f" (of those given before, {change.kept:,} kept and {change.replaced:,} replaced)"
    return told


def load_warnings(report: LoadReport) -> Iterator[str]:
    """Yield the warnings about what a load left out, and then its other notes for the user."""
    for reading in report.sources.values():
        yield from warnings(reading)
    if report.build and report.build.doubtful:
        yield (
            f"No entry for {counted(report.build.doubtful, 'lemma')} that may be no verb; "
            "`valgraph curate doubtful` has the list"
        )
    if report.build:
        yield from unfitted({report.lang: report.build.unfitted_uses})
    yield from report.notes


def unfitted(uses: Mapping[str, float]) -> Iterator[str]:
    """Yield a note for each language with uses that its fit has not seen, which advises a build.

    `uses` gives the number of such uses by language.
    """
    for lang in filter(uses.get, uses):
        yield (
            f"The fit of {lang} was kept, and has not seen {counted(uses[lang], 'new use')}; "
            "`valgraph build` would fit again."
        )


def about_sources(sources: Sequence[Source]) -> Iterator[str]:
    """Yield the notes for a list of sources: on old sources, and on uses not yet fitted."""
    yield from old_sources(sources)
    langs = dict.fromkeys(source.lang for source in sources)
    yield from unfitted(
        {lang: sum(s.unfitted_uses for s in sources if s.lang == lang) for lang in langs}
    )


def source_row(source: Source) -> dict[str, object]:
    """Return a source's row in the table of sources."""
    return source.figures() | {
        "kept": source.kept.value,
        "digest": source.digest[:12],
        "loaded": f"{source.loaded:{_TIME}}",
    }


def old_sources(sources: Iterable[Source]) -> Iterator[str]:
    """Yield advice on how to get all the sentences of any sources that have only examples."""
    if names := [source.name for source in sources if source.kept is Kept.EXAMPLES]:
        yield (
            f"An earlier release stored only counts and examples of {_first(names)}. For the full "
            "concordance, load all the files of such a source again; nothing is counted twice."
        )


def unfinished(langs: Sequence[str]) -> str:
    """Return the warning that the entries of these languages are waiting for a build to finish."""
    return (
        f"A load or a build of {', '.join(langs)} has not finished, "
        "so entries and figures may be incomplete or out of date."
    )


def job_row(job: Job) -> dict[str, object]:
    """Return a job's row in the table of jobs."""
    took = f"{(job.finished - job.started).total_seconds():.0f} s" if job.finished else "unfinished"
    return {"job": job.what, "started": f"{job.started:{_TIME}}", "took": took}


def suggestion_lines(suggestion: Suggestion) -> list[str]:
    """Return the lines that report what came of asking a language model about a verb."""
    told = suggestion.told + "; nothing was changed" * suggestion.failed
    return [
        f"{suggestion.verb}: {told}" if suggestion.verb else told,
        *(f"  dropped {each}" for each in suggestion.dropped),
        *(f"  seems to be missing: {each}" for each in suggestion.missing),
    ]

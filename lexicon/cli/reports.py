"""What a job found and did, in a few lines."""

from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from valgraph.cli.terminal import printable
from valgraph.model.entry import figure
from valgraph.model.errors import InputError
from valgraph.model.report import BuildReport, LoadReport, Reading

_SHOWN = 5


def print_result(report: object, lines: Iterable[str], as_json: bool) -> None:
    """A report on standard output, as JSON for programs or as its lines for people."""
    for line in (
        [msgspec.json.encode(report, enc_hook=_encodable).decode()]
        if as_json
        else map(printable, lines)
    ):
        print(line)


def _encodable(value: object) -> object:
    if isinstance(value, InputError):
        return {"file": str(value.file), "line": value.line, "cause": value.cause}
    raise NotImplementedError(type(value))


def load_lines(report: LoadReport) -> Iterator[str]:
    """The results of a load."""
    for name, reading in report.sources.items():
        yield f"{name}: {summary(reading)}"
    if report.build:
        yield build_line(report.build)


def summary(reading: Reading) -> str:
    """The size of what was read."""
    if not reading.files:
        return "nothing new"
    parts = [f"{figure(reading.verb_uses)} uses of {reading.verbs:,} verbs"]
    if reading.sentences:
        parts.insert(0, f"{reading.sentences:,} sentences, {reading.words:,} words")
        parts.append(f"{reading.skipped:,} sentences skipped")
        parts.append(f"{reading.not_slots.total():,} unrecognised slots")
    if reading.category_coverage is not None:
        parts.append(f"category coverage {reading.category_coverage:.0%} of nouns")
    return ", ".join(parts)


def warnings(reading: Reading) -> Iterator[str]:
    """What was left out."""
    if repeated := reading.repeated_files:
        more = f" and {len(repeated) - _SHOWN:,} more" if len(repeated) > _SHOWN else ""
        yield f"Skipped, as already counted: {', '.join(repeated[:_SHOWN])}{more}"
    for fault in reading.faults:
        yield f"Skipped a sentence: {fault}"
    if reading.skipped > len(reading.faults):
        yield f"Skipped {reading.skipped - len(reading.faults):,} more broken sentences"
    if reading.not_verbs:
        yield f"Left out, as lemmas that are not verbs: {_commonest(reading.not_verbs)}"
    if reading.not_slots:
        yield f"Left out, unrecognised slots: {_commonest(reading.not_slots)}"


def _commonest(counts: Counter[str]) -> str:
    listed = ", ".join(f"{name} {count:,}" for name, count in counts.most_common(_SHOWN))
    return f"{counts.total():,} ({listed}{', …' if len(counts) > _SHOWN else ''})"


def build_line(report: BuildReport) -> str:
    """The size of a language's lexicon."""
    return (
        f"{report.lang}: {report.verbs:,} verbs, {report.schemata:,} schemata, "
        f"{report.frames:,} frames, {report.compound_frames:,} compound frames; "
        f"{report.written:,} entries written, "
        f"{report.removed:,} removed"
    )

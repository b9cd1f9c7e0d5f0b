"""Entries scored against gold dictionaries and annotated corpora."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, zip_longest
from typing import Any, NamedTuple

import polars as pl
from msgspec import Struct
from msgspec.structs import asdict, replace

from valgraph.analytics.evaluate import compound_scores, schema_scores
from valgraph.analytics.evaluate.audit import Disagreement, disagreements
from valgraph.analytics.evaluate.compound_scores import Validation
from valgraph.analytics.evaluate.schema_scores import Agreement, Scores, TokenRecall, comparable
from valgraph.analytics.repair import rivals
from valgraph.jobs import extract
from valgraph.loader.dictionaries.expressions import is_cupt, marked_verbs
from valgraph.loader.dictionaries.gold import read_dictionary
from valgraph.loader.files import folders, inputs
from valgraph.loader.input_file import InputFile
from valgraph.loader.profile import Profile, load_profile
from valgraph.loader.tables.variants import usual_dictionary
from valgraph.model.entries.entry import Entry
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import CategoryLink
from valgraph.model.grammar.slots import schema_key
from valgraph.model.tables.dictionary import SCHEMATA, Dictionary
from valgraph.model.tables.observations import SEPARATOR
from valgraph.support.limits import MIN_USES
from valgraph.support.paths import PathLike
from valgraph.views.plurals import counted

MAJORITY_VOTE = "majority vote"
LEXICON, BASELINE = "lexicon", "two-frame baseline"

# The Rand, Jaccard and Fowlkes-Mallows indices, which compare two groupings of frames.
_INDICES = ("R", "J", "FM")

Paths = PathLike | Iterable[PathLike]
IdiomUses = Callable[[InputFile], set[int]]


class Measurement(Struct, frozen=True):
    """The scores of one `system`: the lexicon or the baseline.

    `match` is "exact", or "contained" if a part of a gold schema is right too. `low` and `high` are
    the ends of the scores' 95% intervals.
    """

    system: str
    match: str
    scores: Scores
    low: Scores
    high: Scores


class Comparison(Struct, frozen=True):
    """The lexicon compared with one gold dictionary.

    Attributes:
        gold: The dictionary's name.
        verbs: How many verbs were compared: those that both have, and that have enough uses.
        inexpressible: How many gold schemata lost a phrase that no slot of ours stands for.
        measurements: The scores of each system, by each kind of match.
        subject: How often the shared schemata agree on having a subject.
        compound_frames: How well the grouping of frames agrees with the gold's.
        audit: The disagreements with the gold, if they were asked for.
    """

    gold: str
    verbs: int
    inexpressible: int
    measurements: list[Measurement]
    subject: Agreement
    compound_frames: list[Validation]
    audit: list[Disagreement]

    @property
    def exact(self) -> Scores:
        """The lexicon's scores by exact match."""
        return self.measurements[0].scores

    def scores(self) -> list[dict[str, object]]:
        """The measurements as rows for people, in percent."""
        return [
            {"system": each.system, "match": each.match}
            | {
                f"{name} (95% interval)": f"{100 * value:5.1f} ({100 * low:.1f}–{100 * high:.1f})"
                for name, value, low, high in zip(
                    "PRF", each.scores, each.low, each.high, strict=True
                )
            }
            for each in self.measurements
        ]

    def caveats(self) -> list[str]:
        """What a reader of the scores should know, in words."""
        if not self.inexpressible:
            return []
        verb = "has" if self.inexpressible == 1 else "have"
        schemata = counted(self.inexpressible, "schema")
        return [f"{self.gold}: {schemata} {verb} a phrase that was left out"]

    def subject_line(self) -> str:
        """The agreement on subjects, which the scores leave out, in words."""
        schemata, share = self.subject
        return f"The subject agrees in {share:.1%} of {counted(schemata, 'shared schema')}."

    def validations(self) -> list[dict[str, object]]:
        """The agreement on compound frames as rows for people, in percent."""
        return [
            {"frames": row.frames, "method": row.method, "schemata": row.schemata}
            | {
                f"{averaging} {name}": f"{100 * value:5.1f}"
                for averaging, values in (("average", row.average), ("cumulative", row.cumulative))
                for name, value in zip(_INDICES, values, strict=True)
            }
            for row in self.compound_frames
        ]

    def findings(self) -> list[dict[str, object]]:
        """The audit as rows."""
        return [{"gold": self.gold} | asdict(finding) for finding in self.audit]


class IdiomScores(Struct, frozen=True):
    """How well idioms are found in the `.cupt` file `gold`.

    The fields count the uses that the file has `marked` as idioms, those that the lexicon `found`
    to be idioms, and those that are `both`.
    """

    gold: str
    marked: int
    found: int
    both: int

    @property
    def scores(self) -> Scores:
        """Precision, recall and F over uses."""
        sizes = self.found, self.marked, (self.found + self.marked) / 2
        return Scores(*(self.both / size if size else 0.0 for size in sizes))

    def row(self) -> dict[str, object]:
        """Return the counts, and the scores in percent, as a row for people."""
        counts: dict[str, object] = {"gold": self.gold, "marked": self.marked, "found": self.found}
        return counts | {n: f"{100 * v:5.1f}" for n, v in zip("PRF", self.scores, strict=True)}


class Evaluation(Struct, frozen=True):
    """The result of `evaluate`.

    `comparisons` has one for each gold dictionary, and one for their majority vote if there are
    several. `token_recall` has each system's coverage of a corpus, and `idioms` the scores on each
    `.cupt` file.
    """

    lang: str
    comparisons: list[Comparison]
    token_recall: dict[str, TokenRecall]
    idioms: list[IdiomScores] = []

    def findings(self) -> list[dict[str, object]]:
        """Every gold's audit as rows."""
        return [row for each in self.comparisons for row in each.findings()]

    def figures(self) -> list[dict[str, Any]]:
        """Return every figure as a row of its own, so that all tables share the same columns."""
        rows: list[tuple[Any, ...]] = []
        for each in self.comparisons:
            for one in each.measurements:
                figures = zip(one.scores._fields, one.scores, one.low, one.high, strict=True)
                rows += [
                    (each.gold, one.system, one.match, each.verbs, *cells) for cells in figures
                ]
            schemata, share = each.subject
            rows.append((each.gold, "lexicon", "exact", schemata, "subject agreement", share))
            rows += [
                (each.gold, row.method, row.frames, row.schemata, f"{averaging} {name}", value)
                for row in each.compound_frames
                for averaging, values in (("average", row.average), ("cumulative", row.cumulative))
                for name, value in values._asdict().items()
            ]
        rows += [
            (None, system, match, recall.tokens, "token recall", value)
            for system, recall in self.token_recall.items()
            for match, value in (("exact", recall.exact), ("contained", recall.contained))
        ]
        rows += [
            (each.gold, LEXICON, "idioms", each.marked, *figure)
            for each in self.idioms
            for figure in each.scores._asdict().items()
        ]
        columns = ("gold", "system", "match", "n", "measure", "value", "low", "high")
        return [dict(zip_longest(columns, row)) for row in rows]


class _Found(NamedTuple):
    """Entries as tables.

    schemata  verb, schema, kept, uses, idiom: an idiom's schema is without its fixed words
    frames    verb, schema, frame
    """

    schemata: pl.DataFrame
    frames: pl.DataFrame

    def systems(self, with_idioms: bool) -> dict[str, pl.DataFrame]:
        """Return the verbs and schemata of the lexicon and of the baseline, by system."""
        cased = not self.schemata["schema"].str.contains("np:subj").any()
        return {
            LEXICON: self.schemata.filter("kept", ~pl.col("idiom") | with_idioms)
            .select(list(SCHEMATA))
            .unique(maintain_order=True),
            BASELINE: schema_scores.two_frame_baseline(self.schemata["verb"].unique(), cased),
        }


def evaluate(
    entries: Iterable[Entry] | Callable[[set[str] | None], Iterable[Entry]],
    golds: Paths,
    *,
    lang: str,
    rules: str | None = None,
    category_graph: Sequence[CategoryLink] = (),
    idiom_uses: IdiomUses | None = None,
    corpus: Paths | None = None,
    min_uses: float = MIN_USES,
    adverbials: bool = False,
    audit: bool = False,
    seed: int = 0,
) -> Evaluation:
    """Score one language's entries; docs/evaluation.md explains each measure and option.

    Args:
        entries: The entries, or a function that reads those of some verbs (all, if given None).
        golds: The files or folders of gold dictionaries and `.cupt` corpora.
        lang: The language's code.
        rules: The text of the user's own rules, if the lexicon was loaded with any. The golds and
            the `corpus` are read by the same ones.
        category_graph: Needed to validate compound frames, where a gold has them.
        idiom_uses: Needed for a `.cupt` gold. It returns the line of each idiom's verb in a file.
        corpus: The files on which token recall is measured.
        min_uses: The uses that a verb needs in the lexicon to be compared.
        adverbials: Whether adverbial slots are compared too.
        audit: Whether to list the disagreements with each gold.
        seed: The seed of the bootstrap that gives the intervals.
    """
    profile = load_profile(lang, rules)
    dictionaries, idioms = _read(golds, profile, idiom_uses)
    if not (dictionaries or corpus or idioms):
        raise InputError("give a gold dictionary, or a corpus with --corpus")
    tokens = _tokens(corpus, lang, rules, adverbials) if corpus else None
    with_frames = any(len(each.frames) for each in dictionaries.values())
    if callable(entries):
        wanted = {verb for each in dictionaries.values() for verb in each.schemata["verb"]}
        entries = entries(None if corpus or with_frames else wanted)
    if audit:
        entries = list(entries)
    found = _tabulate(entries, with_frames)
    forms = {str(kind): slots for kind, slots in profile.adverbials.items()}
    listed = {name: comparable(each.schemata, adverbials) for name, each in dictionaries.items()}
    if len(dictionaries) > 1:
        listed[MAJORITY_VOTE] = schema_scores.majority_vote(list(listed.values()))
        dictionaries[MAJORITY_VOTE] = _voters(list(dictionaries.values()))
    attested = found.schemata.filter(pl.col("uses") >= min_uses)

    comparisons = []
    for name, gold in dictionaries.items():
        verbs = set(attested["verb"]) & set(gold.schemata["verb"])
        if not verbs and name != MAJORITY_VOTE:
            cause = (
                f"none of its verbs has {counted(min_uses, 'use')} in the lexicon; see --min-uses"
            )
            raise InputError(cause, name)
        systems = found.systems(gold.has_idioms)
        compared = {name: comparable(table, adverbials) for name, table in systems.items()}
        validates = len(gold.frames) and category_graph
        comparisons.append(
            Comparison(
                name,
                len(verbs),
                gold.inexpressible,
                _measurements(compared, listed[name], verbs, seed),
                schema_scores.subject_agreement(systems[LEXICON], gold.schemata, verbs, adverbials),
                compound_scores.validate(found.frames, gold.frames, category_graph)
                if validates
                else [],
                disagreements(
                    (
                        _as_plain(entry) if gold.has_idioms else entry
                        for entry in entries
                        if entry.lemma in verbs
                    ),
                    _among(gold.schemata, listed[name], adverbials),
                    forms,
                    adverbials,
                )
                if audit
                else [],
            )
        )
    recall = {
        name: schema_scores.token_recall(tokens, comparable(table, adverbials))
        for name, table in found.systems(with_idioms=True).items()
        if tokens is not None
    }
    return Evaluation(lang, comparisons, recall, idioms)


def _as_plain(entry: Entry) -> Entry:
    """Return the entry with its idioms' schemata among its own, without their fixed words."""
    schemata = (replace(each, key=schema_key(each.slots)) for each in entry.all_schemata)
    return replace(entry, schemata=tuple(schemata), idioms=())


def _among(schemata: pl.DataFrame, listed: pl.DataFrame, adverbials: bool) -> pl.DataFrame:
    """Return those of a gold's `schemata` whose comparable form is in `listed`, as they were read.

    This matters for the majority vote, which does not list every schema of its golds.
    """
    projected = schema_scores.projected(schemata.with_columns(read="schema"), adverbials)
    return projected.join(listed, on=list(SCHEMATA), how="semi").select("verb", schema="read")


def _read(
    golds: Paths, profile: Profile, idiom_uses: IdiomUses | None
) -> tuple[dict[str, Dictionary], list[IdiomScores]]:
    """Read the golds. Return the dictionaries by name, and the scores on the `.cupt` files."""
    dictionaries, idioms = {}, []
    with inputs.opened(golds, folders.dictionaries) as given:
        for file in _with_unique_names(file for each in given for file in each.files):
            if idiom_uses and is_cupt(file):
                idioms.append(_idiom_scores(file, idiom_uses))
            else:
                dictionaries[file.name] = usual_dictionary(read_dictionary(file), profile)
    return dictionaries, idioms


def _with_unique_names(files: Iterable[InputFile]) -> Iterator[InputFile]:
    """Yield each file under a unique name, such as `gold.txt (2)`. Duplicates come once."""
    taken = {MAJORITY_VOTE}
    for file in {(file.name, file.fingerprint()): file for file in files}.values():
        names = chain([file.name], (f"{file.name} ({number})" for number in count(2)))
        taken.add(name := next(each for each in names if each not in taken))
        yield dataclasses.replace(file, name=name)


def _idiom_scores(file: InputFile, idiom_uses: IdiomUses) -> IdiomScores:
    marked = {verb.line for verb in marked_verbs(file)}
    if not marked:
        raise InputError("no verb in it is marked VID or LVC with a noun", file.name)
    found = idiom_uses(file)
    return IdiomScores(file.name, len(marked), len(found), len(marked & found))


def _voters(golds: Sequence[Dictionary]) -> Dictionary:
    """Merge the golds' schemata for the verbs that they all have. Compound frames are left out."""
    shared = set.intersection(*(set(gold.schemata["verb"]) for gold in golds))
    schemata = pl.concat(gold.schemata for gold in golds).filter(pl.col("verb").is_in(list(shared)))
    return Dictionary(
        schemata.unique(),
        golds[0].frames.clear(),
        has_idioms=all(gold.has_idioms for gold in golds),
    )


def _tokens(corpus: Paths, lang: str, rules: str | None, adverbials: bool) -> pl.DataFrame:
    """Count the uses in a corpus by verb and by schema, in its comparable form."""
    rows = extract.extract(corpus, lang, remembered=rules, with_sentences=False).observations
    return comparable(rivals.select(rows.with_row_index("row")), adverbials)


def _tabulate(entries: Iterable[Entry], with_frames: bool) -> _Found:
    schemata: list[tuple[object, ...]] = []
    frames: list[tuple[str, str, str]] = []
    for entry in entries:
        for kept, part in ((True, entry.all_schemata), (False, entry.dropped)):
            for schema in part:
                if not schema.count:
                    continue  # only the user's own dictionary has it
                key = schema_key(schema.slots)
                schemata.append((entry.lemma, key, kept, entry.count, bool(schema.idiom)))
        for schema in entry.schemata if with_frames else ():
            slots = schema.typed_slots
            frames += (
                (entry.lemma, schema.key, SEPARATOR.join(frame.categories[slot] for slot in slots))
                for frame in schema.frames
            )
    counts = {"kept": pl.Boolean(), "uses": pl.Float64(), "idiom": pl.Boolean()}
    return _Found(
        pl.DataFrame(schemata, {**SCHEMATA, **counts}, orient="row"),
        pl.DataFrame(frames, {**SCHEMATA, "frame": pl.String()}, orient="row"),
    )


def _measurements(
    systems: dict[str, pl.DataFrame], gold: pl.DataFrame, verbs: set[str], seed: int
) -> list[Measurement]:
    tallies = {
        (system, match): schema_scores.tally(table, gold, verbs, maximal=match == "contained")
        for system, table in systems.items()
        for match in ("exact", "contained")
    }
    return [
        Measurement(*which, schema_scores.micro(counts), *schema_scores.bootstrap(counts, seed))
        for which, counts in tallies.items()
    ]

"""Score the articles that a language model suggests, by what `annotate` then gives.

Usage: uv run benchmarks/suggestions.py DATA FOLDER [pl|roles|semcor|ewt]...

The first run makes a lexicon of each corpus in FOLDER, and writes NAME-requests.jsonl there. Have a
model answer that, and put the Batch's output in NAME-answers.jsonl. A second run stores those
answers, scores them and undoes them. Every other verb is for tuning the instructions, and the rest
are held out. `roles` are verbs of the novels whose roles are compared with Walenty's.
"""

import lzma
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl
from meanings import BALANCED, Corpus, by_verb

from valgraph import Lexicon
from valgraph.server.local import LocalServer

CORPORA = {
    "pl": ("pl", "pl/novels/*.xz"),
    "semcor": ("en", "en/en_semcor*.xz"),
    "ewt": ("en", "en/en_ewt*.xz"),
}
ENGLISH_VERBS, LEAST_LABELS = {"semcor": 20, "ewt": 10}, 50
ROLE_VERBS, ROLE_USES = 12, range(60, 400)
CASES = {"str": "acc", "part": "gen"}


def sentences(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        yield from filter(str.strip, lzma.decompress(path.read_bytes()).decode().split("\n\n"))


def words(some: Iterable[str]) -> pl.DataFrame:
    """Each word that has a sense or a meaning in MISC, with its particles."""
    rows = []
    for sentence in some:
        id = re.search("# sent_id = (.*)", sentence)[1]
        lines = [line.split("\t") for line in sentence.split("\n") if line[:1].isdigit()]
        for line in (each for each in lines if each[3] == "VERB" and each[0].isdigit()):
            misc = dict(each.partition("=")[::2] for each in line[9].split("|"))
            particles = (e[2].lower() for e in lines if (e[6], e[7]) == (line[0], "compound:prt"))
            sense, meaning = misc.get("Sense") or misc.get("Roleset"), misc.get("MeaningId")
            rows.append(
                (
                    id,
                    int(line[0]),
                    line[2].lower(),
                    sense,
                    " ".join(particles),
                    meaning,
                    "Idiom" in misc,
                )
            )
    names = "sentence_id", "word", "verb", "sense", "particles", "meaning", "marked"
    return pl.DataFrame(rows, names, orient="row", infer_schema_length=None)


def gold(data: Path, name: str) -> pl.DataFrame:
    """sentence_id, word, verb, sense and is_idiom of the labelled uses of the scored verbs."""
    if name == "pl":
        table = pl.read_csv(data / "pl/senses/novels.tsv", separator="\t", quote_char=None)
        is_idiom = pl.col("idiom") != "-"
        return table.select("word", "sense", sentence_id="sent_id", verb="lemma", is_idiom=is_idiom)
    table = words(sentences(data.glob(CORPORA[name][1]))).drop_nulls("sense")
    size, commonest = pl.len().over("verb"), pl.len().over("verb", "sense").max().over("verb")
    table = table.filter(size >= LEAST_LABELS, commonest <= BALANCED * size)
    verbs = random.Random(0).sample(sorted(set(table["verb"])), ENGLISH_VERBS[name])
    table = table.filter(pl.col("verb").is_in(verbs))
    return table.select("sentence_id", "word", "verb", "sense", is_idiom=False)


def scores(table: pl.DataFrame, group: str) -> str:
    table = table.with_row_index("row")
    verbs = by_verb(
        Corpus("", None, None, table["row", "verb", "sense"]), table.select("row", meaning=group)
    )
    return f"F {verbs['f'].mean():.3f}, found {verbs['found'].sum() / verbs['senses'].sum():.2f}"


def spread_lines(table: pl.DataFrame) -> str:
    """A spread line is right if it has the commonest sense of its meaning's other scored lines."""
    senses = defaultdict(Counter)
    for verb, meaning, sense in table.select("verb", "meaning", "sense").rows():
        senses[verb, meaning][sense] += 1
    spread = table.filter(placed_by="spread").select("verb", "meaning", "sense").rows()
    others = ((senses[verb, meaning] - Counter([sense]), sense) for verb, meaning, sense in spread)
    right = [counts[sense] == max(counts.values()) for counts, sense in others if counts]
    placed = Counter(table["placed_by"].fill_null("unsorted"))
    return f"{dict(placed)}; {sum(right)} of {len(right)} spread lines right"


def annotated(lexicon: Lexicon, lang: str, text: str, labels: pl.DataFrame) -> pl.DataFrame:
    found = words("".join(lexicon.annotate(text, lang)).strip().split("\n\n")).drop("verb", "sense")
    placers = [
        (line.sentence_id, line.meaning, line.placed_by)
        for verb in set(labels["verb"])
        for line in lexicon.concordance(verb, placed_by="spread")
    ]
    spread = pl.DataFrame(
        placers, dict.fromkeys(("sentence_id", "meaning", "placed_by"), str), orient="row"
    )
    table = labels.join(found, on=["sentence_id", "word"], how="left")
    table = table.join(spread.unique(), on=["sentence_id", "meaning"], how="left")
    other = pl.when(pl.col("meaning").is_not_null()).then(pl.lit("label, rule or idiom"))
    return table.with_columns(
        pl.col("placed_by").fill_null(other), pl.col("marked").fill_null(False)
    )


def report(name: str, drafts: pl.DataFrame, suggested: pl.DataFrame, answered: set[str]) -> None:
    verbs = sorted(set(drafts["verb"]))
    halves = (
        {"held out": verbs} if name == "ewt" else {"tuning": verbs[::2], "held out": verbs[1::2]}
    )
    for half, own in halves.items():
        if not answered.isdisjoint(own):
            before, after = (each.filter(pl.col("verb").is_in(own)) for each in (drafts, suggested))
            print(f"{name}, {half}, {len(answered.intersection(own))} of {len(own)} verbs answered")
            print(f"  by particle: {scores(before, 'particles')}")
            for title, table in (("drafts", before), ("suggested", after)):
                right, marked = (table["marked"] & table["is_idiom"]).sum(), table["marked"].sum()
                idioms = f", idiom F {2 * right / max(marked + table['is_idiom'].sum(), 1):.2f}"
                print(f"  {title}: {scores(table, 'meaning')}{idioms * (name == 'pl')}")
            print(f"  {spread_lines(after)}")


def walenty_roles(data: Path) -> dict[tuple[str, str], set[str]]:
    """The roles that each noun phrase of each headword has in any of its frames."""
    roles = defaultdict(set)
    text = lzma.decompress((data / "pl/valence/walenty_sem_roles.tab.xz").read_bytes()).decode()
    for kind, verb, function, role, _, phrase in (
        row for line in text.splitlines() if len(row := line.split("\t")) == 6
    ):
        found = re.fullmatch(r"np\((\w+)\)|prepnp\(sem,(\w+),(\w+)\)", phrase)
        if kind == "verb" and found and role:
            case = found[1] or found[3]
            case = "nom" if (function, case) == ("subj", "str") else CASES.get(case, case)
            roles[verb, f"prepnp:{found[2]}:{case}" if found[2] else f"np:{case}"].add(
                role.split()[0]
            )
    return roles


def role_verbs(lexicon: Lexicon, roles: dict[tuple[str, str], set[str]]) -> list[str]:
    listed = {verb for verb, _ in roles}
    verbs = [v.lemma for v in lexicon.verbs() if v.lemma in listed and int(v.count) in ROLE_USES]
    return random.Random(0).sample(verbs, ROLE_VERBS)


def report_roles(
    lexicon: Lexicon, roles: dict[tuple[str, str], set[str]], verbs: list[str]
) -> None:
    """A role is right if Walenty gives it to that slot of the headword in any meaning."""
    usual = defaultdict(Counter)
    for (verb, slot), own in roles.items():
        usual[slot].update(own if verb.split()[0] not in verbs else ())
    given = [
        (role, usual[slot].most_common(1)[0][0], roles[word, slot])
        for verb in verbs
        for meaning, _ in lexicon.article(verb).walk()
        for word in [meaning.headword or verb]
        for pattern in meaning.patterns
        for slot, role in pattern.roles.items()
        if (word, slot) in roles and usual[slot] and not meaning.idiom
    ]
    model, commonest = (sum(each[n] in each[2] for each in given) for n in (0, 1))
    print(f"roles of {len(given)} slots: {model} right; the commonest of each slot: {commonest}")


def run(data: Path, folder: Path, name: str) -> None:
    corpus = "pl" if name == "roles" else name
    (lang, pattern), home = CORPORA[corpus], folder / corpus
    requests, answers = (folder / f"{name}-{kind}.jsonl" for kind in ("requests", "answers"))
    with Lexicon(home=home) as lexicon:
        if not lexicon.sources():
            lexicon.load(sorted(data.glob(pattern)), lang, source=corpus)
        roles, labels = walenty_roles(data), gold(data, corpus)
        verbs = role_verbs(lexicon, roles) if name == "roles" else sorted(set(labels["verb"]))
        if not answers.exists():
            lexicon.suggest(verbs, model="a model", requests=requests, force=True, tell=print)
            return
        ids = set(labels["sentence_id"])
        wanted = (
            s for s in sentences(data.glob(pattern)) if re.search("# sent_id = (.*)", s)[1] in ids
        )
        text = "" if name == "roles" else "\n\n".join(wanted) + "\n\n"
        drafts = annotated(lexicon, lang, text, labels) if text else None
        outcomes = lexicon.suggest_from(answers)
        made = [each for each in outcomes if each.decision]
        try:
            print(f"{name}: {sum(len(each.dropped) for each in made)} claims were dropped")
            print(*(f"{each.verb}: {each.told}\n" for each in outcomes if each.failed), end="")
            if text:
                report(
                    name,
                    drafts,
                    annotated(lexicon, lang, text, labels),
                    {each.verb for each in made},
                )
            else:
                report_roles(lexicon, roles, verbs)
        finally:
            lexicon.decide_all({"action": "undo", "value": each.decision.number} for each in made)


if __name__ == "__main__":
    given, scratch = map(Path, sys.argv[1:3])
    for which in sys.argv[3:] or ("pl", "roles", "semcor", "ewt"):
        try:
            run(given, scratch, which)
        finally:
            LocalServer(scratch / ("pl" if which == "roles" else which)).stop()

"""Every figure of an entry opens its lines, and any line can be pinned."""

import random

import pytest
from corpora import SHOPPING, counts, exported, rebuilt
from sentences import conllu

from valgraph import Lexicon
from valgraph.loader.shipped import DEMO
from valgraph.model.entries import headwords
from valgraph.model.errors import InputError, NotFoundError

NOUNS = ("chleb", "mleko", "dom", "pies", "ojciec", "list", "wino", "dzień", "zamek")
PHRASES = (
    "{} NOUN 1 obj Acc",
    "{} NOUN 1 nsubj Nom",
    "{} NOUN 1 iobj Dat",
    "nie PART 1 advmod:neg Neg",
    "się PRON 1 expl:pv",
)


def random_corpus(seed, size=250):
    draw, sentences = random.Random(seed), []
    for number in range(size):
        words = [f"{draw.choice(('kupić', 'dać', 'pić'))} VERB 0 root Fin"]
        for phrase, chance in zip(PHRASES, (0.7, 0.6, 0.3, 0.15, 0.1), strict=True):
            words += [phrase.format(draw.choice(NOUNS))] * (draw.random() < chance)
        if len(words) > 1 and "NOUN" in words[1] and draw.random() < 0.2:
            words.append(f"{draw.choice(NOUNS)} NOUN 2 conj Acc")
        if draw.random() < 0.3:
            words += [f"w ADP {len(words) + 2} case", f"{draw.choice(NOUNS)} NOUN 1 obl Loc"]
        sentences.append("; ".join([*words, f"{seed}x{number} X 1 dep"]))
    return conllu(*sentences)


@pytest.fixture(scope="module")
def loaded(address, wipe, tmp_path_factory):
    wipe()
    folder = tmp_path_factory.mktemp("corpora")
    for seed in (1, 2):
        (folder / f"s{seed}.conllu").write_text(random_corpus(seed), "utf-8")
    with Lexicon(address) as lexicon:
        lexicon.load([*sorted(folder.iterdir()), DEMO / "sentences.conllu"], "pl")
        yield lexicon


def figures(entry):
    """Each count of an entry, with what chooses its lines."""
    yield headwords.of_lemma(entry).uses, {}
    for number, meaning in enumerate(entry.meanings, 1):
        yield meaning.count, {"meaning": number}
    for schema in (*entry.schemata, *entry.dropped[:4]):
        key = {"schema": schema.key}
        yield schema.count, key
        yield from ((n, key | {"source": name}) for name, n in schema.sources.items())
        yield from ((n, key | {"evidence": sign}) for sign, n in schema.evidence.items())
        for number, compound in enumerate(schema.compound_frames[:2], 1):
            yield compound.count, key | {"compound": number}
        yield from ((each.count, key | {"frame": each.key}) for each in schema.frames[:2])
        for slot, words in schema.fillers.items():
            yield from ((n, key | {"slot": slot, "filler": w}) for w, n in [*words.items()][:2])


def assert_every_count_opens_its_lines(lexicon, verb):
    checked = list(figures(lexicon.entry(verb)))
    assert len(checked) > 20
    for count, choice in checked:
        assert len(lexicon.concordance(verb, **choice)) == count, choice


def test_every_count_is_the_number_of_its_lines(loaded):
    assert_every_count_opens_its_lines(loaded, "kupić")


def test_a_line_marks_its_verb_and_slots_and_cites_its_document(loaded):
    (line, *_) = loaded.concordance("pić", filler="np:acc=wino", source="s1")
    marked = {span.label: line.text[span.start : span.end] for span in line.spans}
    assert (marked["verb"].lower(), line.document) == ("pić", "s1.conllu")
    assert "wino" in marked["np:acc"]
    assert list(loaded.concordance("pić", use=line.id)) == [line]
    assert loaded.entry("pić").documents >= 2


def test_lines_are_sorted_sampled_and_paged(loaded):
    lines = loaded.concordance("dać")
    assert [*lines[:30], *lines[30:]] == list(lines)
    first, again, other = (
        list(loaded.concordance("dać", order="random", seed=seed)) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert {line.id for line in first} == {line.id for line in lines}
    sources = [line.source for line in loaded.concordance("dać", order="document")]
    assert sources == sorted(sources)
    by_filler = loaded.concordance("pić", order="filler", slot="np:acc", source="s1")
    objects = [
        line.text[span.start : span.end].split()[0]
        for line in by_filler
        for span in line.spans
        if span.label == "np:acc"
    ]
    assert objects == sorted(objects) != []


@pytest.mark.parametrize(
    ("choice", "error"),
    [
        ({"schema": "infp"}, NotFoundError),
        ({"source": "nowhere"}, NotFoundError),
        ({"meaning": 99}, NotFoundError),
        ({"evidence": "negatd"}, InputError),
        ({"compound": 1}, InputError),
        ({"order": "longest"}, InputError),
    ],
)
def test_a_choice_that_names_nothing_is_refused(loaded, choice, error):
    with pytest.raises(error):
        loaded.concordance("kupić", **choice)


def test_each_kind_of_decision_shows_at_once_what_a_full_build_gives(loaded):
    before = exported(loaded)
    dropped = next(each for each in loaded.entry("dać").dropped if "prepnp" in each.key)
    line = loaded.concordance("kupić", schema=loaded.entry("kupić").schemata[0].key)[-1]
    made = [
        loaded.decide("accept", "dać", schema=dropped.key),
        loaded.decide("category", "zamek", value="process"),  # which no other noun here has
        loaded.decide("merge-lemma", "pić", value="kupić"),
        loaded.decide("pin", "kupić", value=line.id),
    ]
    accepted = next(each for each in loaded.entry("dać").schemata if each.key == dropped.key)
    assert accepted.count >= dropped.count
    assert accepted.frames
    moved = [
        each.text
        for schema in loaded.entry("dać").schemata
        for frame in schema.frames
        if "process" in frame.categories.values()
        for each in loaded.concordance("dać", schema=schema.key, frame=frame.key)
    ]
    assert len(moved) > 5
    assert all("zamek" in text.lower() for text in moved)
    pinned = next(each for each in loaded.entry("kupić").schemata if each.key == line.schema)
    assert (pinned.examples[0].text, pinned.examples[0].pinned) == (line.text, True)
    assert line.text not in repr(loaded.decisions())
    assert_every_count_opens_its_lines(loaded, "kupić")
    (report,) = rebuilt(loaded)
    assert (report.written, report.removed, loaded.check()) == (0, 0, [])
    for decision in made:
        loaded.decide("undo", value=decision.number)
    assert exported(loaded) == before
    assert rebuilt(loaded)[0].written == 0


def test_counts_without_sentences_count_but_have_no_lines(lexicon, write):
    table = counts(("kupić", "np:acc np:nom", "food|person", 7))
    lexicon.load([write("a.conllu", SHOPPING), write("b.tsv", table)], "pl")
    found = lexicon.concordance("kupić")
    assert (len(found), found.uses) == (3, 10)

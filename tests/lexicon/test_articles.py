"""An entry as a dictionary has it: in the terminal, notebooks, the site, TEI and Walenty."""

import re
from xml.etree import ElementTree

import pytest
from corpora import counts
from msgspec.structs import replace
from playwright.sync_api import expect

from valgraph import analyse, exports
from valgraph.analytics.meanings.members import in_order
from valgraph.cli.display import print_entry
from valgraph.exports.selection import Export, Imprint
from valgraph.exports.site.website import page_name
from valgraph.model.entries.entry import Idiom
from valgraph.model.entries.meanings import Meaning, Share
from valgraph.model.entries.schemata import Example, Schema, SlotProfile, Span
from valgraph.views.articles import article, article_markup
from valgraph.views.markup import Corpus

ROWS = [
    ("liczyć", "np:acc np:nom", "pieniądz|ojciec", 40),
    ("liczyć", "np:nom prepnp:na:acc", "ojciec|pomoc", 15),
    ("liczyć", "np:nom prepnp:na:acc", "ojciec|matka", 15),
    ("liczyć", "np:nom prepnp:z:inst sie", "ojciec|słowo|_", 35),
    ("boleć", "np:acc np:nom", "ojciec|głowa", 9),
    ("bać", "np:gen np:nom sie", "gniew|ojciec|_", 60),
    ("bać", "np:nom sentp:że sie", "ojciec|_|_", 50),
    ("bać", "np:nom prepnp:o:acc sie", "ojciec|matka|_", 45),
    ("bać", "np:nom sentp:o:acc:że sie", "ojciec|_|_", 2),
    ("bać", "infp np:nom sie", "_|ojciec|_", 19),
    ("mówić", "np:dat np:nom", "matka|ojciec", 50),
    ("mówić", "np:nom sentp:że", "ojciec|_", 50),
    ("kazać", "infp np:dat np:nom", "_|matka|ojciec", 9),
    ("kazać", "infp np:nom", "_|ojciec", 5),
    ("obiecać", "infp np:dat np:nom", "_|matka|ojciec", 9),
]
IMPRINT = Imprint("Słownik <b>", "Ala & Ola", "CC BY 4.0")
DIAGNOSTICS = re.compile(r"strength|guessed|score|aspect imp|\w\.\d\b|private remark")


@pytest.fixture(scope="module")
def drafts():
    rows = [dict(zip(("verb", "schema", "heads", "count"), row, strict=True)) for row in ROWS]
    return analyse(rows, "pl", filter="none")


def kept(key, count, **fields):
    return Schema(key=key, count=count, status="kept", score=1, sources={}, **fields)


def meaning(id, label, *schemata, **fields):
    shares = {each.key: Share(each.count) for each in schemata}
    return Meaning(
        id=id, label=label, count=sum(s.count for s in schemata), shares=shares, **fields
    )


def with_idioms(entry, nouns):
    """The entry with an idiom for each noun, whose one example names it."""
    idioms, meanings = [], []
    for number, noun in enumerate(nouns):
        key, label = f"np:acc={noun}", f"{entry.lemma} {noun}"
        example = Example(f"Tu {noun}.", "s", None, (), None, meaning=f"i{number}")
        own = kept(f"{key} np:nom", 3, idiom=key, examples=(example,))
        about = {"count": 3, "status": "kept", "score": 1, "reason": ""}
        idioms.append(Idiom(key=key, label=label, citation=label, schemata=(own,), **about))
        meanings.append(meaning(f"i{number}", label, own, idiom=key))
    count = entry.count + sum(each.count for each in idioms)
    return replace(entry, count=count, idioms=tuple(idioms), meanings=(*entry.meanings, *meanings))


@pytest.fixture(scope="module")
def counting(drafts):
    """*liczyć* as a lexicographer left it."""
    entry = drafts["liczyć"]
    things, marked, relying = entry.schemata
    spans = Span("verb", 0, 5), Span("prepnp:na:acc", 6, 14)
    best = Example("Liczę na pomoc.", "novels", None, spans, 0, meaning="c1")
    relying = replace(relying, examples=(best, replace(best, text="Liczę na matkę.", pinned=True)))
    profile = SlotProfile(40, 0, 1.5, ("matter.3", "currency.2", "possession.2"))
    things = replace(things, profiles={"np:acc": profile}, opinion="potoczny")
    named = {"name": "rely", "definition": "expect help", "curated": True}
    named["examples"] = relying.examples[1:]
    meanings = (
        meaning("c1", "rely", relying, roles={"np:nom": "Hoper"}, links=("wn:1",), **named),
        meaning("m2", "heed", marked),
        meaning("m3", "count", things),
        meaning("c4", "number", curated=True),
    )
    schemata = things, marked, relying, replace(kept("np:nom sentp:że", 0), status="added")
    entry = replace(entry, schemata=schemata, status="edited")
    entry = replace(entry, meanings=tuple(sorted(in_order(meanings), key=lambda m: m.id != "c1")))
    return with_idioms(replace(entry, comments=("Ala: private remark",)), ["barany"])


def texts_of(entry):
    words = article.headwords(entry)
    return [each.text for word in words for sense in word.senses for each in sense.patterns]


def written(path, *entries):
    keys = [(each.lang, each.lemma) for each in entries]
    exports.write(Export(keys, entries, imprint=IMPRINT), path, None if path.suffix else "html")
    return path


def test_a_verb_with_sie_is_a_headword_of_its_own_and_no_schema_is_lost(counting):
    plain, marked = article.headwords(counting)
    assert [(each.text, each.uses) for each in (plain, marked)] == [
        ("liczyć", 73),
        ("liczyć się", 35),
    ]
    assert [(s.number, s.title, [p.text for p in s.patterns]) for s in plain.senses] == [
        ("1", "rely", ["liczyć na kogoś/coś"]),
        ("2", "count", ["liczyć coś"]),
        ("3", "number", []),
        (None, "Other patterns", ["liczyć, że…"]),
    ]
    assert [each.title for each in plain.idioms] == ["liczyć barany"]
    assert [each.text for each in marked.senses[0].patterns] == ["liczyć się z czymś"]
    assert (plain.share(plain.senses[0]), marked.share(marked.senses[0])) == ("41%", "")


def test_a_pattern_is_of_the_meanings_own_uses(drafts):
    schema = kept("np:acc np:dat np:nom", 100, evidence={"without np:dat": 70})
    slots = {"np:acc": 50, "np:nom": 50}
    without, giving = (
        Meaning(id=id, label=id, count=50, shares={schema.key: Share(50, slots=slots | more)})
        for id, more in (("a", {}), ("b", {"np:dat": 30}))
    )
    entry = replace(drafts["mówić"], schemata=(schema,), meanings=(without, giving))
    assert texts_of(entry) == ["mówić kogoś/coś", "mówić kogoś/coś (komuś)"]


def test_a_stray_schema_of_a_common_verb_is_no_pattern_until_somebody_accepts_it(drafts):
    def patterns(uses, status):
        usual, stray = kept("np:nom", uses), replace(kept("np:dat np:nom", 2), status=status)
        own = meaning("m", "m", usual, stray)
        entry = replace(drafts["mówić"], count=own.count, schemata=(usual, stray), meanings=(own,))
        return texts_of(entry)

    assert patterns(50, "kept") == ["mówić"]
    assert patterns(50, "accepted") == patterns(2, "kept") == ["mówić (komuś)"]


def test_the_terminal_has_what_a_lexicographer_wrote_and_no_notation(counting, drafts, capsys):
    print_entry(counting)
    shown = capsys.readouterr().out
    for part in (
        "1. rely  41%, 30 uses\n   expect help\n   See wn:1\n   liczyć na kogoś/coś  30\n",
        "subject: ktoś [Hoper]",
        "» Liczę na matkę.",
        "liczyć coś [colloquial]  40\n     coś  possession (currency); e.g. pieniądz\n",
    ):
        assert part in shown
    assert not re.search("np:|Liczę na pomoc|· not reviewed| $", shown, re.MULTILINE)
    print_entry(drafts["boleć"])
    assert re.search("not reviewed.*coś boli kogoś", capsys.readouterr().out, re.DOTALL)


def test_a_huge_entry_is_as_short_as_a_large_one_and_all_shows_the_rest(drafts, capsys):
    def shown(size, everything=False):
        schemata = [kept(f"np:nom prepnp:p{number}:acc", 9) for number in range(2 * size)]
        meanings = [meaning(f"m{n}", f"m{n}", each) for n, each in enumerate(schemata[:size])]
        meanings.insert(0, meaning("main", "main", *schemata[size:]))
        entry = replace(drafts["mówić"], schemata=tuple(schemata), meanings=tuple(meanings))
        print_entry(with_idioms(entry, [f"noun{n}" for n in range(10 * size)]), everything)
        return capsys.readouterr().out

    assert len(shown(60).splitlines()) <= len(shown(12).splitlines()) < 50
    assert "and 587 more" in " ".join(shown(60).split())
    assert all(part in shown(60, everything=True) for part in ("p59 ", "Tu noun599."))


def test_a_notebook_has_the_entry_and_then_the_analysis(counting):
    entry, _, analysis = counting._repr_html_().partition("Analysis:")
    assert "liczyć na kogoś/coś" in entry
    assert ("strength" in entry, "strength 1.5" in analysis) == (False, True)


def test_the_site_is_ready_to_publish(counting, drafts, tmp_path, browser):
    many = with_idioms(drafts["bać"], [f"noun{number}" for number in range(20)])
    site = written(tmp_path / "site", many, counting)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        expect(page.get_by_role("heading", level=1)).to_have_text(IMPRINT.title)
        expect(page.locator("#verbs li")).to_have_text(
            [
                re.compile(text)
                for text in ("bać° 60", "bać się° 176", "liczyć° 73", "liczyć się° 35")
            ]
        )
        page.get_by_role("searchbox").fill("noun19")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Tu noun19.")).to_be_visible()
        expect(page.get_by_text("not reviewed")).to_be_visible()
        expect(page.get_by_text("Tu noun18.")).to_be_hidden()
        page.emulate_media(media="print")
        assert "Tu noun18." in page.locator("main").inner_text()
        expect(page.get_by_role("navigation")).to_be_hidden()
        page.emulate_media(media="screen")

        page.get_by_role("link", name="Patterns").click()
        page.get_by_role("searchbox").fill("~ na kogos")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="liczyć").click()
        page.wait_for_url(f"**/{page_name('pl', 'liczyć')}#c1")
        expect(page.locator(".vg-sense h3")).to_contain_text(["1. rely", "2. count", "4. heed"])
        expect(page.get_by_text("edited, not reviewed")).to_be_visible()
        assert not DIAGNOSTICS.search(page.locator("main").text_content())
        page.get_by_role("link", name="About").click()
        expect(page.locator("main")).to_contain_text(re.compile("Ala & Ola.*CC BY 4.0"))


def test_tei_has_senses_patterns_idioms_and_cited_examples(counting, drafts, tmp_path):
    linked = replace(drafts["bać"], partners={"liczyć": "aspect", "absent": "variant"}, similar={})
    root = ElementTree.parse(written(tmp_path / "a.tei.xml", linked, counting)).getroot()

    def texts(element, path):
        found = element.iterfind(re.sub(r"(^|/)(?=\w)", r"\1{*}", path))
        return ["".join(each.itertext()) for each in found]

    fearing, plain, _ = entries = root.findall(".//{*}body/{*}entry")
    assert [texts(each, "form/orth") for each in entries] == [
        ["bać się"],
        ["liczyć"],
        ["liczyć się"],
    ]
    assert [texts(each, "note") for each in entries] == [
        ["not reviewed"],
        *[["edited, not reviewed"]] * 2,
    ]
    assert texts(root, ".//titleStmt/title") + texts(root, ".//licence") == [*IMPRINT[::2]]
    sense = plain.find("{*}sense")
    assert [texts(sense, name) for name in ("gloss", "def", "xr")] == [
        ["rely"],
        ["expect help"],
        ["wn:1"],
    ]
    assert texts(sense, "sense/gramGrp/gram") == ["liczyć na kogoś/coś"]
    assert texts(sense, ".//lbl[@type='role']") == ["Hoper"]
    assert texts(sense, "cit/quote") == ["Liczę na matkę."]
    assert texts(sense, "sense/cit/quote") == ["Liczę na pomoc."]
    assert texts(sense, ".//seg[@function='prepnp:na:acc']") == ["na pomoc", "na matkę"]
    assert texts(sense, ".//bibl") == ["novels", "novels"]
    assert texts(plain, "entry[@type='relatedEntry']/form/orth") == ["liczyć barany"]
    id = "{http://www.w3.org/XML/1998/namespace}id"
    ids = [each.get(id) for each in root.iter() if each.get(id)]
    assert len(ids) == len(set(ids))
    targets = [each.get("target") for each in fearing.iterfind("{*}xr/{*}ref")]
    assert targets == [f"#{plain.get(id)}", None]


def test_walenty_joins_what_stands_for_each_other_and_marks_control(drafts, tmp_path):
    def lines(*entries):
        text = written(tmp_path / "a.walenty.txt", *entries).read_text("utf-8")
        return [line.rpartition(": ")[2] for line in text.splitlines()[2:]]

    assert lines(*(drafts[verb] for verb in ("bać", "mówić", "kazać", "obiecać"))) == [
        "subj{np(str)} + {np(gen);cp(że)}",
        "subj{np(str)} + {prepnp(o,acc);prepncp(o,acc,że)}",
        "subj,controller{np(str)} + controllee{infp(_)}",
        "subj{np(str)} + {np(dat)}",
        "subj{np(str)} + {cp(że)}",
        "subj{np(str)} + controllee{infp(_)} + controller{np(dat)}",
        "subj,controller{np(str)} + controllee{infp(_)} + {np(dat)}",
    ]
    fearing = drafts["bać"]
    noun, clause, *_ = fearing.schemata
    together = kept("np:gen np:nom sentp:że sie", 20)
    graded = replace(clause, opinion="potoczny")
    for changed, expected in (
        (replace(fearing, dropped=(together,)), ["subj{np(str)} + {np(gen)} + {cp(że)}"]),
        (
            replace(fearing, schemata=(noun, graded)),
            ["subj{np(str)} + {np(gen)}", "subj{np(str)} + {cp(że)}"],
        ),
    ):
        assert (
            lines(changed.narrowed(lambda each: each.key in (noun.key, clause.key, together.key)))
            == expected
        )


def test_an_added_verb_has_words_and_the_command_gives_the_imprint(lexicon, write, valgraph):
    lexicon.load(write("a.tsv", "verb\tschema\tcount\niść\tnp:nom\t3\n"), "pl")
    lexicon.decide("add", "śnić", schema="np:nom prepnp:o:loc", lang="pl")
    assert "śnić o kimś/czymś" in valgraph("show", "śnić").stdout
    given = "--title", "Mój", "--credits", "Ala", "--licence", "CC0"
    tei = valgraph("export", "--format", "tei", *given).stdout
    assert all(f">{text}<" in tei for text in given[1::2])


def test_the_count_of_a_pattern_or_a_lexical_set_opens_its_lines(lexicon, write):
    limbs, views = ("kolano", "szyja"), ("horyzont", "okolica")
    rows = [
        *(("obejmować", "np:acc np:nom", f"{noun}|ojciec", 9) for noun in (*limbs, *views)),
        *(("obejmować", "np:acc np:inst np:nom", f"{noun}|ręka|matka", 7) for noun in limbs),
        *(("myć", "np:acc np:nom", f"{noun}|ojciec", 900) for noun in limbs),
        *(("oglądać", "np:acc np:nom", f"{noun}|ojciec", 900) for noun in views),
    ]
    table = counts(*rows, columns="verb schema heads count")
    lexicon.load(write("a.tsv", table), "pl", filter="none")
    entry, opened = lexicon.entry("obejmować"), []

    def lines(**choice):
        found = lexicon.concordance(**{"verb": "obejmować"} | choice)
        opened.append((choice.get("filler"), found.uses))

    article_markup.body(entry, article.headwords(entry), Corpus(lines))
    (pattern,) = article.headwords(entry)[0].senses[0].patterns
    assert (pattern.text, pattern.uses, len(pattern.schemata)) == ("obejmować coś (czymś)", 50, 2)
    assert {("kolano|szyja", 32), ("horyzont|okolica", 18), (None, 50)} <= set(opened)
    assert all(uses for _, uses in opened)

"""An article is written as a file or a value, saved, reviewed and published."""

import json
import os
import random
import re
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from corpora import rebuilt, stored_text
from lxml import etree
from msgspec.structs import replace
from phraseology import HEED, PART, load_taking
from playwright.sync_api import expect
from senses import PUBLISHED, SPENT, with_object, wydal
from sentences import conllu

from valgraph import Article, ArticleMeaning, ArticlePattern
from valgraph.exports.site.website import page_name
from valgraph.model.curation.decisions import Change
from valgraph.model.errors import ConflictError, InputError, NoChangeError, NotFoundError
from valgraph.views.formats import SUFFIXES

LONG = conllu(
    "Wczoraj ADV 4 advmod; stary ADJ 3 amod Nom; hrabia NOUN 4 nsubj Nom;"
    "wydał/wydać VERB 0 root He; majątek NOUN 4 obj Acc; lekkomyślnie ADV 4 advmod; . PUNCT 4 punct"
)
CORPUS = wydal((*SPENT, *PUBLISHED, "okrzyk")) + LONG
WRITTEN = """verb: wydać
meanings:
  - name: spend
    definition: to pay <out>
    labels: [no, on]
    links: [plwn:1]
    patterns:
      - slots: np:nom np:acc (prepnp:na:acc)
        roles: {{np:acc: Theme}}
        selects: {{np:acc: [possession, dukat]}}
      - slots: np:nom np:dat np:acc
        wording: wydać komuś resztę
        labels: [archaic]
    examples:
      - use: {long}
        keep: [3, 5]
      - text: Wydał wszystko.
    rules: [np:acc=possession]
    meanings:
      - name: small change
        patterns: [np:nom np:acc]
        rules: [np:acc=grosz]
  - name: publish
    patterns: [np:nom np:acc]
    rules: [np:acc=książka, np:acc=powieść]
    uses: [{paper}]
  - name: seem
    headword: wydać się
  - idiom: np:acc=wojna
    wording: wydać komuś wojnę
"""


@pytest.fixture
def drafted(lexicon, preload):
    preload("first.conllu", CORPUS)
    return lexicon


def text_for(lexicon):
    long = lexicon.concordance("wydać", text="hrabia")[0].id
    return WRITTEN.format(long=long, paper=with_object(lexicon, "gazeta")[0])


def _write_it(lexicon, write):
    lexicon.load(
        write("first.conllu", CORPUS + wydal(["list"], 2).replace("wydać", "wydawać")), "pl"
    )
    lexicon.save_from(write("wydać.yaml", text_for(lexicon)), who="Ala")


@pytest.fixture
def written(lexicon, prepare):
    prepare(_write_it)
    return lexicon


def sizes(lexicon):
    entry = lexicon.entry("wydać")
    return {f"{entry.numbers[each.id]} {each.label}": each.count for each in entry.meanings}


def test_a_file_gives_the_entry_and_the_corpus_counts_it(written, valgraph, cypher):
    assert sizes(written) == {
        "1 spend": 9,
        "1a small change": 4,
        "2 publish": 9,
        "3 seem": 0,
        "4 wydać komuś wojnę": 0,
    }
    entry = written.entry("wydać")
    assert (entry.status, entry.unsorted, entry.meanings[0].labels) == ("edited", 7, ("no", "on"))
    assert written.concordance("wydać", placed_by="unsorted").uses == 7
    assert [each.label for each in written.entry("wydać się").meanings] == ["seem"]
    shown = valgraph("show", "wydać").stdout
    for part in (
        "edited, not reviewed",
        "wydać coś (na kogoś/coś)  9",
        "[archaic]  0",
        "1a. small",
    ):
        assert part in shown
    assert re.search(r"» …\[?hrabia\]? wydał \[?majątek\]?…", shown)
    (told,) = written.decisions()
    assert "added “spend”" in told.summary
    assert "moved 7 uses to unsorted from “wydać coś”" in told.summary
    query = "MATCH (v:Verb)-->(m:Meaning {name: 'spend'}) RETURN v.status AS s, m.patterns AS p"
    assert cypher(query) == [
        {"s": "edited", "p": ["wydać coś (na kogoś/coś)", "wydać komuś resztę"]}
    ]
    assert "Meaning=1a|" in "".join(written.annotate(wydal(["grosz"], 1, "new"), "pl"))
    assert ([each.written for each in rebuilt(written)], written.check()) == ([0], [])


def test_saving_what_was_printed_changes_nothing(written, valgraph, write):
    for verb in ("wydać", "wydawać"):
        text = valgraph("edit", verb, "--print").stdout
        assert "Nothing has changed" in valgraph("edit", "--from", write("a.yaml", text)).stdout
        assert written.save_from(write("b.yaml", yaml.safe_dump(yaml.safe_load(text)))) == []
        assert written.save(written.article(verb)) == []
    assert written.save_from(write("c.yaml", text_for(written))) == []
    assert (len(written.decisions()), written.entry("wydawać").status) == (1, "draft")


@pytest.mark.parametrize("seed", range(2))
def test_no_load_removal_or_build_changes_a_saved_article(written, write, seed):
    draw, loaded = random.Random(seed), ["first"]
    written.decide("pin", "wydawać", value=written.concordance("wydawać")[0].id)
    saved = [written.article(verb) for verb in ("wydać", "wydawać")]
    for step in range(5):
        if (kind := draw.choice(("load", "load", "remove", "build"))) == "remove" and loaded:
            written.remove(loaded.pop(draw.randrange(len(loaded))))
        elif kind == "build":
            written.build(rho=draw.randrange(4), filter=draw.choice(("none", "arguments")))
        else:
            things = draw.sample([*SPENT, *PUBLISHED, "wojna", "syn"], 3)
            written.load(write(f"s{step}.conllu", wydal(things, 5, f"s{step}")), "pl")
            loaded.append(f"s{step}")
        for each in saved:
            assert written.article(each.verb) == each
            shown = [(m.label, m.patterns) for m in written.entry(each.verb).meanings]
            assert shown == [(m.title, m.patterns) for m, _ in each.walk()]
            assert written.save_from(write("a.yaml", written.article_text(each.verb))) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("    definition:", "    defintion:", 4, "did you mean definition"),
        ("to pay <out>", "to pay: out", 4, "double quotes"),
        ("to pay <out>", "item #1", 4, "would be a comment"),
        ("np:acc (prepnp:na:acc)", "np:acc (prepnp:na:acc", 8, "cannot read"),
        ("np:acc: Theme", "np:dat: Theme", 9, "not one of the slots"),
        ("keep: [3, 5]", "keep: [1, 2]", 16, "the verb, word 4, must stay"),
        ("[np:acc=grosz]", "[np:acc=possession]", 22, "“spend” has the rule"),
        ("[np:acc=grosz]", "[*]", 22, "double quotes"),
        ("[np:acc=grosz]", "[from nowhere & np:acc]", 22, "no meaning has the id"),
        ("name: publish", "name: Spend", 23, "has a meaning “Spend” already"),
        ("    uses: [", "    uses: [1-2, ", 26, "has no use '1-2'"),
        ("  - name: seem", "    name: seem", 27, "given twice"),
        ("wydać się", "dać się", 28, "must be wydać or wydać się"),
        ("np:acc=wojna", "wydać wojnę", 29, "by its fixed slots"),
        ("    labels: [no", "\tlabels: [no", 5, "indent with spaces"),
        ("verb: wydać", "verb: wydaś", 1, "did you mean wydać"),
    ],
)
def test_a_mistake_is_reported_with_its_line(drafted, write, old, new, line, cause):
    text = text_for(drafted).replace(old, new, 1)
    with pytest.raises(InputError, match=re.escape(cause)) as raised:
        drafted.save_from(path := write("a.yaml", text))
    assert (raised.value.file, raised.value.line) == (str(path), line)
    assert (path.read_text("utf-8"), drafted.decisions()) == (text, [])


def test_a_folder_is_saved_whole_and_can_be_changed_and_saved_again(written, write):
    texts = {verb: written.article_text(verb) for verb in ("wydać", "wydawać")}
    one = write("all/a.yaml", texts["wydać"].replace("name: publish", "name: print"))
    other = write("all/sub/b.YML", texts["wydawać"] + "spread: perhaps\n")
    with pytest.raises(InputError, match=r"b\.YML"):
        written.save_from(one.parent)
    other.write_text(
        texts["wydawać"].replace("    patterns:", "    name: issue\n    patterns:"), "utf-8"
    )
    assert [each.lemma for each in written.save_from(one.parent, dry_run=True)] == [*texts]
    assert len(written.decisions()) == 1
    assert [each.lemma for each in written.save_from(one.parent)] == [*texts]
    one.write_text(one.read_text("utf-8").replace("name: print", "name: bring out"), "utf-8")
    (again,) = written.save_from(one.parent, who="Ola")
    assert again.changes == ("renamed “print” to “bring out”",)
    with pytest.raises(ConflictError, match=r"line 4.*“bring out”, by Ola"):
        written.save_from(write("stale.yaml", texts["wydać"]))
    with pytest.raises(ConflictError):
        written.save(Article("wydać", meanings=(ArticleMeaning(name="all"),)))


def test_the_editor_saves_and_never_loses_what_was_typed(drafted, valgraph, write, monkeypatch):
    def typing(old, new):
        script = "import sys, pathlib; p = pathlib.Path(sys.argv[1])\n"
        script += f"p.write_text(p.read_text().replace({old!r}, {new!r}))"
        monkeypatch.setenv("VISUAL", f"{sys.executable} {write('editor.py', script)}")

    typing("    patterns:", "    nmae: precious\n    patterns:")
    told = valgraph("edit", "wydać", fails=True).stderr
    kept = Path(re.search(r"edit --from (\S+)", told)[1])
    assert ("did you mean name" in told, "precious" in kept.read_text("utf-8")) == (True, True)
    typing("    patterns:", "    name: give out\n    patterns:")
    assert "to “give out”" in valgraph("edit", "wydać").stdout
    assert list(kept.parent.iterdir()) == [kept]


def test_a_changed_pattern_gets_a_new_wording_unless_its_author_wrote_one(written, write):
    text = written.article_text("wydać").replace("np:acc (prepnp:na:acc)", "np:acc (np:dat)")
    written.save_from(write("a.yaml", text.replace("np:nom np:dat np:acc", "np:nom np:acc np:dat")))
    patterns = written.article("wydać").meanings[0].patterns
    assert [each.wording for each in patterns] == ["wydać coś (komuś)", "wydać komuś resztę"]


def test_an_article_begins_as_its_partners_or_as_walentys(written, write):
    copy = written.article("wydawać", like="wydać")
    assert (copy.labelled, copy.meanings[0].links) == ([], ())
    written.save(copy)
    spend, *_, seem = written.entry("wydawać").meanings
    assert (spend.patterns[1].wording, seem.marked) == ("wydawać komuś resztę", True)
    lines = """% a comment
wydać: pewny: _: : perf: subj{np(str)} + obj{np(str);cp(że)}
wydać: zły: _: : perf: subj{np(str)} + {np(inst)}
wydać się: potoczny: _: : perf: subj{np(str)} + {np(dat)}
wydawać: pewny: _: : imperf: subj{np(str)}
"""
    written.save(written.article("wydać", walenty=write("walenty.txt", lines)))
    assert [(m.count, m.patterns) for m in written.entry("wydać").meanings[:2]] == [
        (29, (ArticlePattern("np:nom {np:acc | sentp:że}", "wydać coś / że…"),)),
        (0, (ArticlePattern("np:nom sie np:dat", "wydać się komuś", ("colloquial",)),)),
    ]
    with pytest.raises(NotFoundError, match="no line of Walenty's for wydać"):
        written.article("wydać", walenty=write("other.txt", lines.splitlines()[-1]))


def test_a_change_that_would_do_nothing_is_refused_and_undo_keeps_its_order(written, valgraph):
    (labelled, *unsorted), ruled = with_object(written, "gazeta"), with_object(written, "grosz")
    for action, given in (
        ("name-meaning", {"meaning": "1a", "value": "small change"}),
        ("assign", {"meaning": "publish", "uses": labelled}),
        ("unassign", {"uses": ruled}),
        ("order-meanings", {"meaning": "small change"}),
        ("admit", {}),
    ):
        with pytest.raises(NoChangeError, match="nothing would change"):
            written.decide(action, "wydać", **given)
    with pytest.raises(InputError, match="unsorted; assign it"):
        written.decide("pin", "wydać", value=unsorted[0])
    before, rule = written.entry("wydać"), ("wydać", "publish", "--pattern", "np:acc=gazeta")
    told = valgraph("curate", "assign", *rule, "--dry-run").stdout
    assert ("moved 3 uses to “publish” from unsorted" in told, written.entry("wydać")) == (
        True,
        before,
    )
    first = written.decide("assign", "wydać", meaning="none of these", uses=ruled[:1], who="Ala")
    assert written.entry("wydać").unsorted == 8
    written.decide("define-meaning", "wydać", meaning="seem", value="to look", who="Ola")
    with pytest.raises(InputError, match=r"a later revision builds on decision 2.*by Ola"):
        written.decide("undo", who="Ala")
    written.decide("undo", who="Ola")
    written.decide("undo", value=first.number)
    assert written.entry("wydać") == before
    written.decide("misparse", "wydać", uses=unsorted[0])
    with pytest.raises(InputError, match="marked as misparsed"):
        written.decide("assign", "wydać", meaning="publish", uses=unsorted[0])


def test_a_guessed_line_is_no_example_while_a_labelled_one_exists(drafted):
    drafted.decide("add-meaning", "wydać", value="publish")
    labelled = [with_object(drafted, thing)[-1] for thing in PUBLISHED]
    drafted.decide("assign", "wydać", meaning="publish", uses=labelled)
    drafted.decide("spread", "wydać")
    entry = drafted.entry("wydać")
    (usage,) = entry.usages(meaning := entry.meaning_named("publish"))
    assert meaning.followed
    assert set() < {each.id for each in usage.examples} <= set(labelled)


def test_only_a_review_gives_that_status_and_an_article_keeps_no_sentence(
    written, cypher, tmp_path
):
    with pytest.raises(NotFoundError, match="no reviewed entry"):
        written.export(tmp_path / "a.jsonl", reviewed=True)
    written.decide("review", "wydać", who="Ewa")
    written.decide("grade", "wydać", schema="np:acc np:nom", value="pewny")
    assert (written.entry("wydać").status, written.entry("wydać").signed[0]) == ("reviewed", "Ewa")
    with pytest.raises(NoChangeError, match="reviewed already"):
        written.decide("review", "wydać")
    article = written.article("wydać")
    written.save(replace(article, meanings=article.meanings[::-1]))
    assert written.entry("wydać").status == "edited"
    written.remove("first")
    assert [(each.kind, each.meaning) for each in written.worklist()] == [
        (Change.SENTENCE_GONE, "spend")
    ]
    assert "hrabia" not in stored_text(written, cypher, tmp_path / "all.zip")


def test_a_reviewed_entry_publishes_what_its_author_wrote_in_every_format(
    written, valgraph, tmp_path
):
    written.decide("review", "wydać")
    texts = {}
    for kind in SUFFIXES.keys() - {"parquet"}:
        valgraph("export", "--reviewed", "--format", kind, "-o", name := f"a-{kind}")
        path = tmp_path / name / ("verbs/" + page_name("pl", "wydać") if kind == "html" else "")
        texts[kind] = text = path.read_text("utf-8")
        assert "wydać" in text
        # Its partner is named, but has no entry.
        others = r"(?<!partner )(?<!imperfective: )wydawać[,\t :]"
        assert not re.search(rf"ojciec\d|brat\d|kupiec\d|{others}", text), kind
    assert set(written.to_dataframe(reviewed=True)["verb"]) == {"wydać"}
    assert "wydawać" not in valgraph("export", "--uses", "--reviewed", "--format", "csv").stdout
    written.export(tmp_path / "uses.csv", uses=True, reviewed=True, verbs=iter(["wydać"]))
    assert "wydać" in (tmp_path / "uses.csv").read_text("utf-8")

    entry = json.loads(texts["jsonl"])
    jsonschema.validate(entry, json.loads(valgraph("export", "--json-schema").stdout))
    spend, small, *_ = entry["meanings"]
    assert (entry["status"], entry["reviewed"], small["parent"]) == ("reviewed", True, spend["id"])
    assert [each["text"] for each in spend["examples"]] == [
        "…hrabia wydał majątek…",
        "Wydał wszystko.",
    ]
    assert [(each["count"], each["roles"]) for each in spend["valence"]] == [
        (9, {"np:acc": "Theme"}),
        (0, {}),
    ]
    assert texts["walenty"].splitlines()[2:4] == [
        "wydać: pewny: _: : perf: subj{np(str)} + obj{np(str)} + {prepnp(na,acc)}",
        "wydać: archaiczny: _: : perf: subj{np(str)} + obj{np(str)} + {np(dat)}",
    ]
    assert "to pay &lt;out&gt;" in texts["html"]
    assert "not reviewed" not in texts["html"] + texts["tei"]
    assert "Other uses: 7" in texts["html"]  # beside 13 and 9, of 29

    tei = etree.fromstring(texts["tei"].encode())
    sense = tei.find(".//{*}sense[@n='1']")
    assert [each.text for each in sense.findall("{*}usg[@type='hint']")] == ["no", "on"]
    assert [each.get("subtype") for each in tei.iter("{*}cit")] == ["pinned", "constructed"]
    assert sense.find("{*}sense[@n='1a']/{*}gloss").text == "small change"
    if schema := os.environ.get("TEI_LEX0_SCHEMA"):  # the path of TEILex0.rng
        etree.RelaxNG(etree.parse(schema)).assertValid(tei)
    written.export(tmp_path / "free.jsonl", without_sentences=["first"])
    assert "hrabia wydał" not in (tmp_path / "free.jsonl").read_text("utf-8")


def test_the_idioms_of_an_article_are_the_verbs_and_the_site_finds_them(
    lexicon, prepare, write, tmp_path, browser
):
    prepare(load_taking)
    text = lexicon.article_text("brać") + f"  - idiom: {HEED}\n    wording: brać coś pod uwagę\n"
    lexicon.save_from(write("a.yaml", text))
    assert {each.key: each.count for each in lexicon.entry("brać").idioms} == {PART: 12, HEED: 1}
    lexicon.export(tmp_path / "site", "html")
    with browser.new_page() as page:
        for typed in ("brać udział w czymś", "brac pod uwage"):
            page.goto((tmp_path / "site/index.html").as_uri())
            page.get_by_role("searchbox").fill(typed)
            page.keyboard.press("Enter")
            expect(page.locator(".vg-idiom[open]")).to_have_count(1)
        expect(page.locator(".vg-idiom[open]")).to_contain_text("brać coś pod uwagę")
    article = lexicon.article("brać")
    lexicon.save(replace(article, meanings=tuple(m for m in article.meanings if m.idiom != PART)))
    entry = lexicon.entry("brać")
    assert ([each.key for each in entry.idioms], entry.meanings[0].count) == ([HEED], 22)


def test_a_fixed_word_outside_an_idiom_fits_its_slot(written, write):
    text = written.article_text("wydać").replace("np:nom np:acc  #", "np:nom np:acc=grosz  #", 1)
    written.save_from(write("a.yaml", text))
    assert "np:nom np:acc=grosz  # 4 uses" in written.article_text("wydać")


def test_the_lines_of_an_idiom_are_chosen_by_it_in_every_command(lexicon, prepare):
    prepare(load_taking)
    own = lexicon.concordance("brać", idiom=PART).ids
    plain = next(each.id for each in lexicon.concordance("brać") if not each.idiom)
    lexicon.decide("assign", "brać", meaning="none", uses=[own[0], plain], idiom=PART)
    assert lexicon.article("brać").unsorted == (own[0],)
    lexicon.decide("misparse", "brać", idiom=PART)
    assert set(lexicon.concordance("brać", placed_by="misparse").ids) == set(own)


def test_a_variant_and_a_fixed_word_without_uses_are_in_the_pattern(drafted):
    war = ArticleMeaning(
        idiom="np:acc=wojna",
        variants=("np:acc=bitwa",),
        patterns=(ArticlePattern("np:nom np:dat"),),
    )
    own = ArticleMeaning(name="own", patterns=(ArticlePattern("np:nom (np:dat=siebie) np:acc"),))
    drafted.save(Article("wydać", meanings=(own, war)))
    own, war = (each.patterns[0] for each in drafted.article("wydać").meanings)
    assert war.slots == "np:nom np:dat {np:acc=wojna | np:acc=bitwa}"
    assert own.wording == "wydać (sobie) kogoś/coś"

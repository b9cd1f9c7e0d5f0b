"""Doubtful lemmas and partners in the dashboard."""

from browsing import choose, enter, press, sees
from sentences import conllu, transitive

VERBS = ("zajął/zająć", "zajmował/zajmować", "kupił/kupić", "całem/cać", "zguglował/zguglować")


def test_a_doubtful_lemma_is_admitted_or_merged_and_partners_stand_side_by_side(
    lexicon, write, page, site
):
    corpus = conllu(*(transitive("Jan", verb, "dom") for verb in VERBS))
    lexicon.load(write("a.conllu", corpus), "pl", filter="none")
    page.context.add_cookies([{"name": "valgraph_name", "value": "Ala", "url": site}])
    page.goto(site + "curation?lang=pl")
    page.get_by_text("List the doubtful lemmas").click()
    sees(page, "Jan całem dom.")
    choose(page, "Doubtful lemma", "zguglować")
    press(page, "Admit it")
    sees(page, "admit zguglować")
    choose(page, "Doubtful lemma", "cać")
    enter(page, "The right lemma", "kupić")
    press(page, "Merge into it")
    sees(page, "merge-lemma cać kupić")
    assert [lexicon.entry(verb).count for verb in ("zguglować", "kupić")] == [1, 2]

    page.goto(site + "?lang=pl&verb=zająć&view=Analysis")
    page.get_by_text("Side by side with its partners").click()
    sees(page, "zajmować (imperfective)")

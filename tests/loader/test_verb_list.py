"""Repairing a tagger's lemmas from the words' forms."""

import random

import morfeusz2
import pytest
from sentences import observed

from valgraph.loader.verb_list import verb_list, verb_of


@pytest.mark.parametrize(
    ("word", "features", "verb"),
    [
        ("Znalazłem/znalazłem", "He", "znaleźć"),
        ("Ożeni/ożić", "Does", "ożenić"),
        ("Zostalibyśmy/zostalibyśmy", "They", "zostać"),
        ("Tłómaczył/tłómaczyć", "He", "tłumaczyć"),
        ("Widziéć/widziéć", "Inf", "widzieć"),
        ("Poprowadzim/poprowadzim", "Fin", "poprowadzić"),
        ("Zatruta/zatrutać", "Part Pass", "zatruć"),
        # A listed lemma is the tagger's to choose, also where accents are missing.
        ("Sadzi/sądzić", "Does", "sądzić"),
        # No sure repair: not a verb's form, two verbs', a noun's too, or perhaps an adjective.
        ("Całem/cać", "He", "cać"),
        ("Stanę/stanić", "IDo", "stanić"),
        ("Działem/dzialić", "He", "dzialić"),
        ("Zatruta/zatrutać", "Fin", "zatrutać"),
        ("Zguglował/zguglować", "He", "zguglować"),
    ],
)
def test_a_lemma_is_repaired_only_where_the_form_leaves_no_doubt(write, word, features, verb):
    (row,) = observed(write, "pl", f"{word} VERB 0 root {features}")
    assert row["verb"] == verb


def test_no_form_is_given_to_another_verb_than_morfeusz_gives_it():
    morfeusz, repaired = morfeusz2.Morfeusz(analyse=False), 0
    for verb in random.Random(0).sample(verb_list("pl")["verb"].to_list(), 200):
        for form, _, tag, *_ in morfeusz.generate(verb):
            if tag.startswith(("fin", "praet", "impt", "inf")) and not tag.endswith(":agl"):
                found = verb_of(form, False, "pl", {})
                assert found in (verb, None), form
                repaired += found == verb
    assert repaired > 1500

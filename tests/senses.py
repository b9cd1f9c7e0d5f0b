"""*Wydać* as spend and as publish, and *śmiać*, which a parser confuses with *śmieć*."""

from sentences import conllu, transitive

SPENT = ("pieniądz", "majątek", "grosz")
PUBLISHED = ("książka", "powieść", "gazeta")
_PEOPLE = ("ojciec", "brat", "kupiec", "sąsiad")


def wydal(things, times=4, tag=""):
    """So many sentences for each thing. No two are alike, also under different tags."""
    return conllu(
        *(
            transitive(f"{who}{tag}{number}/{who}", "wydał/wydać", thing)
            for thing in things
            for number in range(times)
            for who in [_PEOPLE[number % len(_PEOPLE)]]
        )
    )


def dared(times, tag=""):
    """*Śmiał* with an infinitive is *śmieć*, but has the lemma *śmiać* here."""
    return conllu(
        *(
            f"brat{tag}{number}/brat NOUN 2 nsubj Nom; śmiał/śmiać VERB 0 root He Imp;"
            "wejść VERB 2 xcomp Inf Perf; . PUNCT 2 punct"
            for number in range(times)
        )
    )


def laughed(times):
    return conllu(
        *(
            f"ojciec{number}/ojciec NOUN 2 nsubj Nom; śmiał/śmiać VERB 0 root He Imp;"
            "się PRON 2 expl:pv Reflex; . PUNCT 2 punct"
            for number in range(times)
        )
    )


def with_object(lexicon, thing):
    """The ids of the uses of *wydać* with it, in the order of the text."""
    return [each.id for each in lexicon.concordance("wydać", filler=thing, order="document")]


def meanings_by_object(lexicon):
    """For each object of *wydać*, the labels of the meanings that its lines have."""
    labels = {each.id: each.label for each in lexicon.entry("wydać").meanings}
    found = {}
    for line in lexicon.concordance("wydać"):
        found.setdefault(line.heads["np:acc"], set()).add(labels.get(line.meaning))
    return found

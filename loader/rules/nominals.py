"""Noun phrases and prepositional phrases, named by the case that the verb asks for.

That is not always the case on the noun. In "nie kupił książek" and "kupił pięć książek" the noun
is genitive, once through negation and once through the numeral, and both show `np:acc`.
"""

from functools import partial

import numpy as np

from valgraph.loader.corpus.coding import ABSENT, Indices, Mask
from valgraph.loader.corpus.trees import Words
from valgraph.loader.rules.fused_pronouns import FUSED, fused_slots
from valgraph.loader.rules.prepositions import (
    ACCUSATIVE_OR_GENITIVE,
    prepositional_slot,
    prepositions_of,
)
from valgraph.loader.rules.verbs_and_slots import Role, Slots

# The slot of a bare noun phrase in a language without case, indexed by Role.
_BY_ROLE = ("np:subj", "np:obj", "np:iobj", "np:obl", None, "np:pred")


def nominal_slots(slots: Slots) -> tuple[Slots, Indices]:
    """Name the slots of the phrases that a noun heads, with or without an adposition.

    Return the slots, in which an impossible phrase has the name ABSENT. Also return the codes of
    the names that those phrases would have had, such as `prepnp:do:voc`.
    """
    is_fused = slots.words.are(FUSED) & (slots.role == Role.OBLIQUE)
    fused, slots = slots[is_fused], slots[~is_fused]
    fused.name = fused_slots(fused.words)

    words, names = slots.words, slots.trees.names
    markers = words.child("adposition")
    is_core = slots.playing(Role.SUBJECT, Role.OBJECT) & markers.are("core_marker")
    markers = markers.when(~is_core & ~_is_controller(slots))
    # "the man we talked about": the preposition is all that is left of the phrase.
    markers = markers.otherwise(words.when(words.are("upos=ADP") & (slots.role == Role.OBLIQUE)))
    marked, bare, markers = slots[markers.exist], slots[~markers.exist], markers[markers.exist]

    prepositions, nouns = prepositions_of(marked.words, markers)
    cases = _phrase_cases(nouns)
    cases = np.where(cases == ABSENT, markers.feature("case"), cases)
    # "podawać się za księcia": the accusative of a male person looks like the genitive, and `za`
    # takes the genitive only in phrases of time.
    is_either = nouns.are("Case=Gen") & nouns.are("accusative_like_genitive")
    cases = np.where(is_either, names[ACCUSATIVE_OR_GENITIVE], cases)
    marked.name = names.derive(
        partial(prepositional_slot, slots.trees.profile), prepositions, cases
    )
    marked.filler = nouns.when(nouns.at != markers.at).at

    if slots.trees.profile.marks_case:
        _name_by_case(bare)
    else:
        bare.name = np.array([names[name] for name in _BY_ROLE]).take(bare.role)
        # Spanish `le` is labelled as an oblique.
        bare.name[(bare.role == Role.OBLIQUE) & bare.words.are("Case=Dat")] = names["np:iobj"]

    bare = _without_fronted_objects(bare, marked)
    odd = marked.name == ABSENT
    noise = [
        names.derive(
            lambda word, case: f"prepnp:{word}:{case or '?'}", prepositions[odd], cases[odd]
        ),
        names.derive(
            lambda case: f"np:{case or '?'}", bare.words[bare.name == ABSENT].feature("case")
        ),
    ]
    return bare.joined(marked, fused), np.concatenate(noise)


def _without_fronted_objects(bare: Slots, marked: Slots) -> Slots:
    """Return the `bare` phrases without the objects that belong to a stranded preposition.

    In "what did you vote for", `what` is no object. It becomes the filler of `prepnp:for` among the
    phrases with an adposition, `marked`, which are changed in place.
    """
    (stranded,) = np.nonzero((marked.filler == ABSENT) & (marked.word > marked.verb_words.at))
    if not len(stranded):
        return bare
    slot_of = np.full(len(bare.verbs), ABSENT)
    slot_of[marked.row[stranded]] = stranded
    is_fronted = bare.playing(Role.OBJECT) & (bare.word < bare.verb_words.at)
    is_fronted &= slot_of.take(bare.row) != ABSENT
    marked.filler[slot_of.take(bare.row[is_fronted])] = bare.word[is_fronted]
    return bare[~is_fronted]


def _is_controller(slots: Slots) -> Mask:
    """Tell which subjects are shared from another word, of which they are not the subject.

    In "kazał mu wyjść", `mu` is the subject of `wyjść` and the dative object of `kazał`.
    """
    return slots.playing(Role.SUBJECT) & slots.is_shared & ~slots.words.are("rel=nsubj")


def _phrase_cases(nouns: Words) -> Indices:
    """Return the code of the case of each noun's whole phrase.

    That is the noun's own case, unless a numeral has put the noun in the genitive ("pięć książek").
    Such a phrase is accusative or a subject, and is given as accusative here.
    """
    counted = nouns.have("quantifier") & nouns.are("Case=Gen")
    return np.where(counted, nouns.trees.names["acc"], nouns.feature("case"))


def _name_by_case(slots: Slots) -> None:
    """Name bare noun phrases by the case that the verb asks for, such as `np:acc`, in place.

    Also set `surface`. If the profile has `[mistaken_cases]`, correct the roles that the parser got
    wrong.
    """
    profile, names = slots.trees.profile, slots.trees.names
    nom, acc, voc, dat, loc = (names[case] for case in ("nom", "acc", "voc", "dat", "loc"))
    tagged, case = slots.words.feature("case"), _phrase_cases(slots.words)
    if profile.mistaken_cases:
        slots.role[_mislabelled_subjects(slots, tagged)] = Role.SUBJECT
        slots.role[_mislabelled_objects(slots)] = Role.OBJECT
    is_subject, is_controller = slots.role == Role.SUBJECT, _is_controller(slots)
    # Nominative, accusative and vocative forms are often alike, and the relation settles it.
    is_direct = np.isin(case, (nom, acc, voc, ABSENT))
    # Negation, quantity or a non-finite verb can put any subject in the genitive or the partitive.
    is_demoted = slots.words.are("Case=Gen,Par") & ~slots.verbs.lemma_in(
        profile.verbs.genitive
    ).take(slots.row)
    case[(is_subject & (is_direct | is_demoted)) | is_controller] = nom
    case[is_direct & (slots.role == Role.OBJECT)] = acc
    (caseless,) = np.nonzero((case == ABSENT) & (slots.role == Role.INDIRECT))
    # "kosztuje 200 zł" names an amount, and "powiedział PAP" a recipient.
    words = slots.words[caseless]
    case[caseless] = np.where(words.are("upos=NUM,ADV") | words.have("rel=nummod"), acc, dat)
    has_own_case = slots.verbs.lemma_in(profile.verbs.own_case).take(slots.row)
    case[slots.words.are("plain_object") & ~has_own_case & ~is_subject] = acc
    if profile.verbs.genitive:
        _undo_structural_genitives(slots, case)
    if profile.mistaken_cases:
        # Here a nominative is a subject or a predicate, and a locative needs a preposition.
        case[(case == nom) & ~slots.playing(Role.SUBJECT, Role.OPEN)] = acc
        case[(case == loc) | (case == voc)] = ABSENT
    else:
        # A bare form that is neither subject nor object is an adverbial: Turkish "bu sabah".
        case[(case == nom) & (slots.role == Role.OBLIQUE)] = names["obl"]
    slots.name = names.derive(lambda name: name and f"np:{name}", case)
    slots.surface = np.where((tagged == case) | is_controller, ABSENT, tagged)
    slots.role[is_subject & (case != nom) & bool(profile.mistaken_cases)] = Role.INDIRECT


def _mislabelled_subjects(slots: Slots, tagged: Indices) -> Mask:
    """Tell which phrases the parser labelled as objects although they are subjects.

    Such a phrase is nominative and stands beside an accusative object. Its verb is finite, is not
    in the first or second person, and has no subject. `tagged` is the case that each phrase is
    tagged with.
    """
    names, is_object = slots.trees.names, slots.playing(Role.OBJECT, Role.INDIRECT)
    (rows,) = np.nonzero(
        is_object
        & (tagged == names["nom"])
        & slots.beside(is_object & (tagged == names["acc"]))
        & ~slots.beside(slots.role == Role.SUBJECT)
        & ~slots.verbs.impersonal.take(slots.row)
    )
    verbs = slots[rows].verb_words
    found = np.zeros(len(slots), np.bool)
    found[rows] = verbs.are("finite") & ~verbs.are("speaker") & ~verbs.have("rel=aux Person=1,2")
    return found


def _mislabelled_objects(slots: Slots) -> Mask:
    """Tell which phrases the parser labelled as subjects although they are objects.

    Such a phrase is accusative or genitive, its verb lacks an object, and it cannot be the subject.
    In "spotkał go" the form rules that out, and in "spotkałem pannę" the person of the verb does. A
    genitive needs more than its form, since most such subjects are names that the tagger did not
    know.
    """
    words, verbs, is_subject = slots.words, slots.verb_words, slots.role == Role.SUBJECT
    is_own = is_subject & ~slots.is_shared
    has_object = slots.beside(slots.playing(Role.OBJECT, Role.INDIRECT) & words.are("Case=Acc"))
    (rows,) = np.nonzero(
        is_own
        & words.are("Case=Acc,Gen upos=NOUN,PROPN,PRON")
        & ~(has_object | words.have("quantifier") | words.have("rel=nummod"))
        & ~(slots.verbs.passive | slots.verbs.reflexive).take(slots.row)
    )
    has_another = slots.beside(is_own & words.are("Case=Nom"))[rows]
    is_negated = slots.verbs.negated.take(slots.row[rows])
    words, verbs = words[rows], verbs[rows]
    has_speaker = verbs.are("speaker") | verbs.have("rel=aux Person=1,2")
    agrees = verbs.are("finite") & ~verbs.are("default_agreement")
    is_accusative, is_no_nominative = words.are("Case=Acc"), words.are("accusative_like_genitive")
    has_no_room = (has_speaker & ~words.are("speaker")) | verbs.are("converb")
    disagrees = is_accusative & agrees & verbs.are("Number=Sing") & words.are("Number=Plur")
    found = np.zeros(len(slots), np.bool)
    found[rows] = (has_no_room & is_no_nominative) | (is_accusative | is_negated) & (
        has_another | has_no_room | disagrees | (is_no_nominative & (agrees | is_accusative))
    )
    # Beside an infinitive it may be that one's object, and beside a quotation it is the speaker.
    found[rows] &= ~(verbs.have("rel=xcomp") | verbs.have("direct_speech"))
    profile = slots.trees.profile
    objectless = slots.verbs.lemma_in([*profile.verbs.speech, profile.existential_verb])
    return found & ~objectless.take(slots.row)


def _undo_structural_genitives(slots: Slots, case: Indices) -> None:
    """Change `case`, in place, to the accusative for genitives of negation and partitives.

    Examples are "nie kupił książek" and "daj soku". The genitive stays if the verb is listed as
    governing it, if the use is reflexive or passive, or if the use already has an accusative
    object.
    """
    verbs, names, lists = slots.verbs, slots.trees.names, slots.trees.profile.verbs
    is_structural = (case == names["gen"]) & ~verbs.lemma_in(lists.genitive).take(slots.row)
    may_replace = (
        (verbs.negated | verbs.lemma_in(lists.partitive)) & ~verbs.reflexive & ~verbs.passive
    )
    has_accusative = slots.beside((case == names["acc"]) & (slots.role != Role.OBLIQUE))
    (rows,) = np.nonzero(is_structural & may_replace.take(slots.row) & ~has_accusative)
    words, is_oblique = slots.words[rows], slots.role[rows] == Role.OBLIQUE
    # The Polish LFG treebank labels the object of `mieć` as an oblique, just as it does the dates
    # "tego dnia" and "piątego maja".
    is_date = words.are("upos=ADJ") | (words.are("time_noun") & words.have("rel=det,amod"))
    is_date &= is_oblique & ~words.are("deprel=obl:arg")
    case[rows[~is_date & (slots.role[rows] != Role.OPEN)]] = names["acc"]


def find_existentials(slots: Slots) -> None:
    """Read "nie ma wody" (there is no water) as a use of `być` whose subject is the genitive.

    The slot's role and the use's headword are changed in place. The profile's `existential_verb`
    names the verb, and without it nothing is done.
    """
    verbs, lemma = slots.verbs, slots.trees.profile.existential_verb
    if not lemma:
        return
    verb, word = verbs.words, slots.words
    is_absent = word.are("Case=Gen") & ~word.have("adposition")
    is_absent &= (slots.role == Role.SUBJECT) | (
        slots.playing(Role.OBJECT, Role.INDIRECT) & ~word.are("possessed")
    )
    has_owner = verb.have("rel=nsubj Case!=Gen") | (
        verb.are("rel=conj")
        & ~verb.have("rel=nsubj")
        & verb.head.have("rel=nsubj Case=Nom Number=Sing Person!=1,2")
    )
    looks_like_having = (
        verb.are("existential") & ~has_owner & ~verb.have("rel=xcomp") & ~verbs.reflexive
    )
    denies = verb.have("negation") & (
        looks_like_having | (verbs.lemma_in([lemma]) & ~verb.have("rel=nsubj"))
    )
    is_absent &= denies.take(slots.row)
    slots.role[is_absent] = Role.SUBJECT
    verbs.headword[slots.row[is_absent]] = verbs.headwords.setdefault(lemma, len(verbs.headwords))

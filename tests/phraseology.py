"""A corpus in which *brać* has plain uses and two idioms, and a list that names one of them."""

from sentences import conllu

THINGS = ("chleb", "list", "nóż", "klucz", "kapelusz", "stół", "kij", "worek", "miecz", "talerz")
EVENTS = ("zabawa", "rozmowa", "wojna", "bitwa")
PART, HEED = "np:acc=udział", "prepnp:pod:acc=uwaga"
OWN_LIST = f"verb\tidiom\nbrać\t{PART}\nwziąć\t{PART}\n"


def _clause(number, verb, rest):
    return f"Jan{number} PROPN 2 nsubj Nom; {verb} VERB 0 root He; {rest}"


def taking(number, thing):
    return _clause(number, "brał/brać", f"{thing} NOUN 2 obj Acc Sing")


def taking_part(number, verb="brał/brać"):
    """Every other one hangs its complement on the noun."""
    event = EVENTS[number % len(EVENTS)]
    link = "3 nmod" if number % 2 else "2 obl"
    rest = f"udział NOUN 2 obj Acc Sing; w ADP 5 case; {event[:-1]}ie/{event} NOUN {link} Loc"
    return _clause(number, verb, rest)


def heeding(number):
    rest = "pod ADP 4 case; uwagę/uwaga NOUN 2 obl Acc Sing; radę/rada NOUN 2 obj Acc Sing"
    return _clause(number, "brał/brać", rest)


# One use is too few for `pod uwagę` to be found, whatever the scores.
TAKING = conllu(
    *(taking(number, thing) for number, thing in enumerate(THINGS)),
    *map(taking_part, range(12)),
    *(taking_part(number, "wziął/wziąć") for number in range(5)),
    heeding(0),
)


def load_taking(lexicon, write):
    lexicon.load(write("a.conllu", TAKING), "pl", idioms=write("idioms.tsv", OWN_LIST))

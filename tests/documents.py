"""A corpus whose documents have authors, titles and dates."""

from sentences import conllu, transitive


def document(name, author, date, objects, clauses):
    """So many uses of *proponować* with an object, and with an infinitive."""
    things = [("chleb", "mleko", "dom")[number % 3] for number in range(objects)]
    full = [transitive("Ojciec/ojciec", "proponował/proponować", thing) for thing in things]
    clause = "Ojciec/ojciec NOUN 2 nsubj Nom; proponował/proponować VERB 0 root Fin; iść X 2 xcomp"
    clause = clause.replace("X 2 xcomp", "VERB 2 xcomp Inf")
    sentences = (
        f"{each}; {'nie PART 2 advmod:neg Neg;' * (number % 10 == 9)} {name}-{number} X 2 dep"
        for number, each in enumerate([*full, *[clause] * clauses])
    )
    fields = {"newdoc id": name, "author": author, "title": f"<i>{name}</i>", "date": date}
    return "".join(f"# {key} = {value}\n" for key, value in fields.items()) + conllu(*sentences)


# Prus prefers an object in every book. One long book makes 1900 seem to prefer clauses.
BOOKS = "".join(
    [
        *(document(f"p{n}", "Prus", f"1890-0{n + 1}-01", 11 + n % 2, 2) for n in range(6)),
        *(document(f"z{n}", "Żeromski", "1910-05-05", 2, 11 + n % 2) for n in range(6)),
        *(document(f"r{n}", "=Reymont", "1900", 5, 1) for n in range(5)),
        document("long", "Berent", "1900", 0, 120),
    ]
)

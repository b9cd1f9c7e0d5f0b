"""Reading a verb's lines in a Walenty file as the patterns of an article."""

from collections.abc import Iterator

from valgraph.loader.dictionaries import notations
from valgraph.loader.input_file import InputFile
from valgraph.model.curation.article import ArticlePattern
from valgraph.model.curation.decisions import BAD, LABELS
from valgraph.model.errors import InputError, NotFoundError
from valgraph.model.grammar.slots import SUBJECT_SLOTS, parse_headword
from valgraph.model.grammar.valence import Position, write_positions


def patterns_in(file: InputFile, lemma: str) -> list[list[ArticlePattern]]:
    """Return the patterns that a file gives a verb: a list without *się*, then a list with it.

    An empty list is omitted, and NotFoundError is raised if both are empty. The file is in
    Walenty's text notation or in Świgra's. Lines of idioms are left out, and so are the phrases for
    which there is no slot.
    """
    found: dict[bool, dict[str, ArticlePattern]] = {False: {}, True: {}}
    for number, line in enumerate(map(str.strip, file.lines()), 1):
        try:
            for schema, opinion in _schemata(line, lemma) if lemma in line.lower() else ():
                choices = (
                    tuple(dict.fromkeys(s for phrase in each for s in phrase[:1]))
                    for each in schema
                )
                own = sorted(filter(None, choices), key=lambda each: each[0] not in SUBJECT_SLOTS)
                slots, labels = (
                    write_positions(map(Position, own)),
                    filter(None, [LABELS.get(opinion)]),
                )
                found[("sie",) in own].setdefault(
                    slots, ArticlePattern(slots, labels=tuple(labels))
                )
        except InputError as error:
            raise InputError(error.cause, file.name, number) from None
    if not any(found.values()):
        raise NotFoundError(f"{file.name} has no line of Walenty's for {lemma}")
    return [list(each.values()) for each in found.values() if each]


def _schemata(line: str, lemma: str) -> Iterator[tuple[list[notations.Position], str]]:
    """Yield the positions and the opinion of each schema that a line gives for `lemma`."""
    if (found := notations.SWIGRA.fullmatch(line)) and found[1] == lemma:
        yield from ((each, "") for each in notations.swigra_positions(found[2]))
    elif (found := notations.WALENTY.fullmatch(line)) and found[2] != BAD and "lex(" not in line:
        verb, marked = parse_headword(found[1])
        if verb == lemma:
            marker: notations.Position = [("sie",)]
            yield [marker] * marked + notations.walenty_positions(found[3]), found[2]

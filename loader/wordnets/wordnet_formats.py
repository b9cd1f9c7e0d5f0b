"""Users' wordnets: plWordNet's XML, tab files of the Open Multilingual Wordnet, and WN-LMF."""

import re
import shutil
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from xml.parsers import expat

import polars as pl

from valgraph.loader.input_file import InputFile
from valgraph.loader.wordnets.synsets import (
    FIRST_NOUN_ILI,
    SENSES,
    counted_weight,
    hierarchy,
    princeton,
    with_borrowed_weights,
    with_weights_by_breadth,
)
from valgraph.model.errors import InputError
from valgraph.model.grammar.categories import KNOWN_CATEGORIES

# How much of a file is read to recognise its format.
_BEGINNING_BYTES = 20_000
_OMW_LINE = re.compile(r"(\d{8})-([a-z])\t([^\t]+)\t([^\t]*)")
# The category for each of plWordNet's domains, which are listed in the order of WordNet's files.
_DOMAINS = dict(
    zip(
        (
            *("bhp", "czy", "zw", "wytw", "cech", "czc", "umy", "por", "zdarz", "czuj", "jedz"),
            *("grp", "msc", "cel", "rz", "os", "zj", "rsl", "pos", "prc", "il", "zwz", "ksz"),
            *("st", "sbst", "czas"),
        ),
        KNOWN_CATEGORIES,
        strict=True,
    )
)
# plWordNet's ids for the two relations.
_HYPONYMY = "10"
_HYPERNYMY = "11"
# WordNet's category for its most general synsets, such as *entity* and *person*.
_TOPS = "Tops"
# The share of such a synset's direct hyponyms that must have one category for it to take that.
_TOPS_AGREEMENT = 0.75

Sense = tuple[str, str, float]  # lemma, the file's name for the synset, weight


class Wordnet(NamedTuple):
    """A wordnet as the tables of senses and synsets that synsets.py describes."""

    senses: pl.DataFrame
    synsets: pl.DataFrame


def read_wordnet(file: InputFile) -> Wordnet | None:
    """Read the nouns of a wordnet, or return None if the file does not start like one."""
    with file.open() as stream:
        beginning = stream.read(_BEGINNING_BYTES).decode("utf-8-sig", "replace").lstrip()
    if beginning.startswith("<"):
        if "<LexicalResource" in beginning:
            return _lmf(file)
        if "<array-list" in beginning:
            return _plwordnet(file)
        raise InputError("this XML is neither WN-LMF nor plWordNet's", file.name)
    if re.search(r"^\d{8}-[a-z]\t(\S+:)?(lemma|def|exe)\b", beginning, re.MULTILINE):
        return Wordnet(with_borrowed_weights(omw_senses(file)), princeton())
    return None


def omw_senses(file: InputFile) -> pl.DataFrame:
    """Read the noun senses in a tab file of the Open Multilingual Wordnet, each with weight 1."""
    numbers = dict(princeton("offset").select("offset", "synset").rows())
    senses, strays = set(), []
    for number, line in enumerate(file.lines(), 1):
        if line.startswith("#") or not line.strip():
            continue
        if not (match := _OMW_LINE.match(line)):
            cause = "expected a synset such as 02084071-n, a type and a value, with tabs between"
            raise InputError(cause, file.name, number)
        offset, part, kind, lemma = match.groups()
        if part == "n" and kind.endswith("lemma") and lemma.strip():
            if int(offset) in numbers:
                senses.add((_lemma(lemma), numbers[int(offset)], 1.0))
            else:
                strays.append(number)
    # Published files have a few unknown offsets. In one for another version of WordNet, nearly all
    # are unknown.
    if len(strays) > len(senses) / 10:
        raise InputError("the offset is not that of a noun in WordNet 3.0", file.name, strays[0])
    return pl.DataFrame(sorted(senses), SENSES, orient="row")


def _plwordnet(file: InputFile) -> Wordnet:
    units: dict[str, tuple[str, str | None]] = {}
    members: list[tuple[str, list[str]]] = []  # a synset, and the pieces of a unit's id
    hypernyms = defaultdict(list)
    synset = ""
    parser = expat.ParserCreate()

    def start(tag: str, values: dict[str, str]) -> None:
        nonlocal synset
        if tag == "lexical-unit" and values["pos"] == "rzeczownik":
            units[values["id"]] = values["name"], _DOMAINS.get(values["domain"])
        elif tag == "synset":
            synset = values["id"]
        elif tag == "unit-id":
            members.append((synset, []))
            parser.CharacterDataHandler = members[-1][1].append
        elif tag == "synsetrelations" and values.get("valid") != "false":
            if values["relation"] == _HYPERNYMY:
                hypernyms[values["child"]].append(values["parent"])
            elif values["relation"] == _HYPONYMY:
                hypernyms[values["parent"]].append(values["child"])

    def end(_: str) -> None:
        parser.CharacterDataHandler = None

    parser.StartElementHandler, parser.EndElementHandler = start, end
    try:
        with file.open() as stream:
            parser.ParseFile(stream)
    except expat.ExpatError as error:
        raise _broken_xml(error, file) from None
    except KeyError as error:
        cause = f"the element lacks the attribute {error}"
        raise InputError(cause, file.name, parser.CurrentLineNumber) from None

    synset_of = {"".join(pieces).strip(): synset for synset, pieces in members}
    senses: list[Sense] = []
    categories: dict[str, str | None] = {}
    for unit, (lemma, category) in units.items():
        key = synset_of.get(unit, f"unit {unit}")
        # plWordNet gives a domain to each lexical unit. A unit whose domain differs from that of
        # its synset's first unit becomes a synset of its own, as a hyponym.
        if categories.setdefault(key, category) != category:
            hypernyms[f"unit {unit}"], key = [key], f"unit {unit}"
            categories[key] = category
        senses.append((lemma, key, 1.0))
    return _with_own_hierarchy(senses, categories, hypernyms)


def _lmf(file: InputFile) -> Wordnet:
    """Read a WN-LMF file. If it has no hypernyms or categories of its own, it uses Princeton's."""
    from wn import lmf

    with TemporaryDirectory() as scratch:
        plain = Path(scratch, "wordnet.xml")
        with file.open() as stream, plain.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        try:
            lexicons = lmf.load(plain, progress_handler=None)["lexicons"]
        except (lmf.LMFError, AssertionError, KeyError, ValueError) as error:
            if isinstance(error.__cause__, expat.ExpatError):
                raise _broken_xml(error.__cause__, file) from None
            detail = str(error) if isinstance(error, lmf.LMFError) else "an element is incomplete"
            raise InputError(f"this is not valid WN-LMF: {detail}", file.name) from None
    if len(languages := sorted({each["language"] for each in lexicons})) > 1:
        cause = f"the file has several languages ({', '.join(languages)}); give one by itself"
        raise InputError(cause, file.name)

    shared = princeton()
    linked = shared["category"].to_list()
    links: dict[str, int] = {}
    categories: dict[str, str | None] = {}
    hypernyms: dict[str, list[str]] = {}
    for synset in (each for lexicon in lexicons for each in lexicon.get("synsets", [])):
        key, ili = synset["id"], re.fullmatch(r"i(\d{1,9})", str(synset.get("ili")))
        if synset.get("partOfSpeech", "n") != "n":
            continue
        if ili and 0 <= (number := int(ili[1]) - FIRST_NOUN_ILI) < len(linked):
            links[key] = number
        own = str(synset.get("lexfile")).removeprefix("noun.")
        category = own if own in KNOWN_CATEGORIES else None
        categories[key] = (
            linked[links[key]] if key in links and category in (None, _TOPS) else category
        )
        hypernyms[key] = [
            relation["target"]
            for relation in synset.get("relations", [])
            if relation["relType"] in ("hypernym", "instance_hypernym")
        ]

    found = [
        (
            str(lemma.get("writtenForm")),
            str(sense.get("synset")),
            sum(each["value"] for each in sense.get("counts", [])),
            rank,
        )
        for lexicon in lexicons
        for entry in lexicon.get("entries", [])
        if (lemma := entry.get("lemma")) and "writtenForm" in lemma
        for rank, sense in enumerate(entry.get("senses", []), 1)
        if sense.get("synset") in categories
    ]
    # Outside English, the order of senses says nothing of their frequency.
    is_counted = languages == ["en"] or any(count for _, _, count, _ in found)
    senses = [
        (lemma, key, counted_weight(max(count, 0), rank) if is_counted else 1.0)
        for lemma, key, count, rank in found
    ]
    if any(hypernyms.values()) or any(categories[key] for key in categories.keys() - links):
        return _with_own_hierarchy(senses, categories, hypernyms)
    table = _senses(senses, links)
    return Wordnet(table if is_counted else with_borrowed_weights(table), shared)


def _with_own_hierarchy(
    senses: list[Sense], categories: Mapping[str, str | None], hypernyms: Mapping[str, list[str]]
) -> Wordnet:
    """Build a wordnet from a file's own categories and hypernyms, which are given by synset id.

    Each synset is named after its first word, with a number if that is taken: `bank.2`.
    """
    numbers = {key: number for number, key in enumerate(categories)}
    above = [
        [numbers[each] for each in hypernyms.get(key, []) if each in numbers] for key in numbers
    ]
    words = {key: _lemma(lemma) for lemma, key, _ in reversed(senses)}
    seen: Counter[str] = Counter()
    concepts = []
    for word in (words.get(key, key) for key in numbers):
        seen[word] += 1
        concepts.append(f"{word}.{seen[word]}" if seen[word] > 1 else word)
    synsets = hierarchy(_without_tops(list(categories.values()), above), concepts, above)
    table = _senses(senses, numbers)
    is_counted = table["weight"].n_unique() > 1
    return Wordnet(table if is_counted else with_weights_by_breadth(table, synsets), synsets)


def _without_tops(categories: list[str | None], hypernyms: list[list[int]]) -> list[str | None]:
    """Give each synset of the category `Tops` that of its direct hyponyms, if they mostly agree."""
    below: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for category, uppers in zip(categories, hypernyms, strict=True):
        for upper in uppers:
            if category and categories[upper] == _TOPS:
                below[upper][category] += 1
    settled = list(categories)
    for synset, votes in below.items():
        ((category, count),) = votes.most_common(1)
        if count >= _TOPS_AGREEMENT * votes.total():
            settled[synset] = category
    return settled


def _senses(senses: Iterable[Sense], numbers: Mapping[str, int]) -> pl.DataFrame:
    rows = [
        (_lemma(lemma), numbers[key], weight) for lemma, key, weight in senses if key in numbers
    ]
    return pl.DataFrame(rows, SENSES, orient="row")


def _lemma(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("_", " ").split())


def _broken_xml(error: expat.ExpatError, file: InputFile) -> InputError:
    cause = f"the XML is broken: {expat.ErrorString(error.code)}"
    return InputError(cause, file.name, error.lineno)

"""Turning a model's answer into an article, with only the claims that the corpus bears out.

A model may know that *pytać* takes *o coś* without a line that shows it, or may cite a line that it
was never given. The corpus is the authority: a meaning needs a line, an example is one of its
meaning's lines, and a slot or an idiom needs a line that has it. All else is dropped and reported.

>>> line = Line(
...     id="7-4", verb="pytać", text="Ala pyta.", spans=(), sentence_id=None, document=None,
...     source="novels", schema="np:nom", observed="np:nom",
... )
>>> pattern = AnsweredPattern("np:nom prepnp:o:acc", "pytać o coś", [])
>>> ask = AnsweredMeaning("", "ask", "to put a question", "", "", [1], [pattern], [], [], [])
>>> grounding = Grounding(Answer([ask], [], []), {1: line}, Entry("pl", "pytać", 1, (), ()), [])
>>> grounding.applied(Article("pytać")).meanings[0].patterns[0].slots
'np:nom'
>>> grounding.dropped
['prepnp:o:acc in “ask”, which no line of it has']
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from valgraph.analytics.articles import commands
from valgraph.analytics.articles.checking import MAX_NAME_LENGTH, new_id
from valgraph.analytics.articles.drafting import with_rules
from valgraph.analytics.curate.proposals import marker_of
from valgraph.model.curation.article import (
    Article,
    ArticleExample,
    ArticleMeaning,
    ArticlePattern,
    Notes,
    Rule,
)
from valgraph.model.curation.selection import Selection
from valgraph.model.curation.suggestions import ROLES, Answer, AnsweredMeaning, AnsweredPattern
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.headwords import verb_name
from valgraph.model.errors import InputError
from valgraph.model.grammar.slots import (
    REFLEXIVE_SLOTS,
    SUBJECT_SLOTS,
    idiom_key,
    is_marker,
    schema_key,
    slots_of,
)
from valgraph.model.grammar.valence import Position, parse_positions, write_positions
from valgraph.model.search.lines import Line
from valgraph.model.search.patterns import Term, write_pattern

_MOST_EXAMPLES = 3  # the most examples that are kept for one meaning
_LONGEST_DEFINITION = 1_000  # a longer definition is cut to this many characters


class Grounding:
    """Checks one answer against the corpus, and applies what is left of it to an article.

    `lines` are those that the model was shown, by their numbers. `phrases` has every pair of a slot
    and a noun that the verb's uses have. After `applied`, these attributes report what happened:

    Attributes:
        dropped: A phrase for each claim that the corpus did not bear out.
        missing: The meanings that the model would have added to a person's article.
        tally: How many of the lines were labelled, unclear, misparsed or left out.
    """

    def __init__(
        self,
        answer: Answer,
        lines: Mapping[int, Line],
        entry: Entry,
        phrases: Collection[tuple[str, str]],
    ) -> None:
        self._answer, self._lines, self._entry = answer, lines, entry
        self._phrases, self._new = phrases, dict[str, tuple[AnsweredMeaning, list[Line]]]()
        self.dropped: list[str] = []
        self.missing: list[str] = []
        self.tally: Counter[str] = Counter()

    def applied(self, article: Article) -> Article:
        """Return the article with the answer applied.

        A draft is replaced. A suggested article may gain meanings and labels, and a person's
        article only labels.
        """
        is_by_person = article.is_by_person
        if article.status == "draft":
            article = self._unseen_idioms(article)
        for said, lines in self._with_lines():
            if said.id in article.by_id:
                article = commands.labelled(article, said.id, [each.id for each in lines])
            elif is_by_person:
                self.missing.append(f"{_title(said)}: {said.definition[:300]} ({_cited(lines)})")
            else:
                article = self._with_meaning(article, said, lines)
        article = self._with_rules(article)
        labelled = set(article.labelled)
        left = {number: line.id for number, line in self._lines.items() if line.id not in labelled}
        self.tally["labelled"] = len(self._lines) - len(left)
        if not (self.tally["labelled"] or is_by_person or article.status == "suggested"):
            raise InputError("the answer gives no line a meaning")
        judged = dict.fromkeys(self._answer.unclear, "unclear")
        judged |= dict.fromkeys(self._answer.misparsed, "misparsed")
        self.tally.update(judged.get(number, "left out") for number in left)
        article = article.noting(passed_over=(*article.notes.passed_over, *left.values()))
        if is_by_person:
            asked = {line.id for line in self._lines.values()}
            own = {use: id for id, m in article.by_id.items() for use in asked.intersection(m.uses)}
            return article.noting(guessed=article.notes.guessed | dict(sorted(own.items())))
        unsorted = [use for number, use in left.items() if number in judged]
        return replace(commands.labelled(article, None, unsorted), spread=True)

    def _unseen_idioms(self, draft: Article) -> Article:
        """Return the draft with no meanings but the idioms of which the model was shown no line.

        The model could not judge those, so its article keeps them.
        """
        shown = {each.meaning for each in self._lines.values()}
        kept = tuple(each for each in draft.meanings if each.idiom and each.id not in shown)
        return Article(
            draft.verb, meanings=kept, notes=Notes(automatic=tuple(e.id or "" for e in kept))
        )

    def _with_lines(self) -> Iterator[tuple[AnsweredMeaning, list[Line]]]:
        """Yield each answered meaning that has lines of its own, together with those lines.

        A line that the model gave to two meanings counts for neither.
        """
        claims = Counter(number for each in self._answer.meanings for number in set(each.lines))
        if unknown := claims.keys() - self._lines.keys():
            self.dropped.append(f"{len(unknown)} line numbers that name no line")
        if twice := [number for number, count in claims.items() if count > 1]:
            self.dropped.append(f"{len(twice)} lines that were given several meanings")
        for said in self._answer.meanings:
            own = (n for n in dict.fromkeys(said.lines) if claims[n] == 1 and n in self._lines)
            if lines := [self._lines[number] for number in own]:
                yield said, lines
            elif not said.id:
                self.dropped.append(f"the meaning {_title(said)}, which has no line")

    def _with_meaning(self, article: Article, said: AnsweredMeaning, lines: list[Line]) -> Article:
        """Add a meaning that the model has `said`, and label its `lines` with it.

        Idioms are kept after the other meanings, and each headword's meanings stay together.
        """
        entry, ids = self._entry, [each.id for each in lines]
        marked = 2 * sum(not self._shown(each).isdisjoint(REFLEXIVE_SLOTS) for each in lines) > len(
            lines
        )
        keys = self._idioms(said, lines, marked, article)
        idiom = next(iter(keys), None)
        # It takes the place of any drafted idiom with the same words that was kept as unseen.
        article = article.with_each(lambda m: m if set(keys).isdisjoint(m.idioms) else None)
        cited = [self._lines[n].id for n in dict.fromkeys(said.examples) if n in self._lines]
        if len(examples := [use for use in cited if use in ids]) < len(set(said.examples)):
            self.dropped.append(f"an example of {_title(said)} that is not one of its lines")
        names = {(each.name or "").lower() for each, _ in article.walk()}
        name = _short(said.wording if said.idiom and said.wording else said.name)
        patterns = tuple(filter(None, (self._pattern(each, said, lines) for each in said.patterns)))
        new = ArticleMeaning(
            id=new_id(f"{entry.lemma} {name}", article.by_id),
            name=None if idiom or not name else name + f" ({len(names)})" * (name.lower() in names),
            idiom=idiom,
            variants=tuple(keys[1:]),
            headword=verb_name(entry.lemma, marked, entry.citing) if entry.marked_count else None,
            wording=name if idiom else None,
            definition=_plain(said.definition)[:_LONGEST_DEFINITION],
            patterns=patterns,
            examples=tuple(map(ArticleExample, examples[:_MOST_EXAMPLES])),
        )
        automatic = (*article.notes.automatic, *[new.id or ""] * (not patterns))
        meanings = sorted(
            [*article.meanings, new],
            key=lambda m: (
                bool(m.idiom),
                m.id in automatic and bool(m.idiom),
                m.is_marked(entry.lemma),
            ),
        )
        article = replace(article, meanings=tuple(meanings)).noting(automatic=automatic)
        self._new[new.id or ""] = said, lines
        return commands.labelled(article, new.id, ids)

    def _with_rules(self, article: Article) -> Article:
        """Make rules of the nouns that the model gave for each new meaning, to reach unseen uses.

        A noun is dropped if no use has it in that slot, or if the model itself labelled most of the
        lines that have it otherwise.
        """
        meanings, rules, lacking = article.by_id, dict[tuple[str, object], Rule](), 0
        labels = article.meaning_of_use
        shown = [
            (self._shown(each), each.markers, labels.get(each.id)) for each in self._lines.values()
        ]
        for id, (said, lines) in self._new.items():
            ((markers, _),) = Counter(each.markers for each in lines).most_common(1)
            for phrase in dict.fromkeys([*said.light_verb_nouns, *said.words]):
                slot, _, word = phrase.strip().lower().partition("=")
                votes = [
                    by == id for own, m, by in shown if m == markers and f"{slot}={word}" in own
                ]
                if (slot, word) not in self._phrases or 2 * sum(votes) < len(votes):
                    lacking += 1
                    continue
                key = schema_key([f"{slot}={word}", *markers])
                named = (Term(each) for each in markers if each not in REFLEXIVE_SLOTS)
                chosen = Selection(pattern=write_pattern([*named, Term(slot, word=word)]))
                chosen = Selection(idiom=key) if phrase in said.light_verb_nouns else chosen
                if not any(key in each.idioms and each.labelled for each in meanings.values()):
                    rules.setdefault((phrase, markers), Rule(id, chosen.rule))
        if lacking:
            self.dropped.append(
                f"{lacking} telling words that no use has, or that the labels contradict"
            )
        # An object tells more than a subject, so rules about subjects come last. A rule that names
        # a drafted idiom replaces that idiom's meaning.
        ordered = sorted(
            rules.values(), key=lambda each: any(s in each.text for s in SUBJECT_SLOTS)
        )
        ruled = {Selection.parse(each.text).idiom for each in ordered}
        article = article.with_each(
            lambda m: m if m.labelled or ruled.isdisjoint(m.idioms) else None
        )
        return with_rules(article, [*article.notes.rules, *ordered])

    def _idioms(
        self, said: AnsweredMeaning, lines: list[Line], marked: bool, article: Article
    ) -> list[str]:
        """Return the keys of an answered idiom and its variants, with the markers of their lines.

        One that no line has is dropped, and so is one that a meaning with labels has already.
        """
        taken = {key for m, _ in article.walk() if m.labelled for key in m.idioms}
        found = []
        for written in filter(None, map(str.strip, said.idiom.split("|"))):
            try:
                fixed = [
                    s for s in idiom_key(written, marked, self._entry.lang).split() if "=" in s
                ]
            except InputError:
                fixed = []
            having = [each for each in lines if fixed and self._shown(each).issuperset(fixed)]
            keys = Counter(schema_key([*fixed, *each.markers]) for each in having)
            if keys and (key := keys.most_common(1)[0][0]) not in taken:
                found.append(key)
            elif not keys:
                self.dropped.append(
                    f"the idiom {written[:60]}, which no line of {_title(said)} has"
                )
        return list(dict.fromkeys(found))

    def _pattern(
        self, pattern: AnsweredPattern, said: AnsweredMeaning, lines: Sequence[Line]
    ) -> ArticlePattern | None:
        """Return an answered pattern with only the slots that its meaning's lines have, or None.

        A pattern that loses a slot also loses its wording, which is later made from the rest.
        """
        try:
            written = parse_positions(pattern.slots)
        except InputError as error:
            self.dropped.append(f"a pattern of {_title(said)}: {error}")
            return None
        shown = {slot for line in lines for slot in self._shown(line)}
        if not shown.isdisjoint(REFLEXIVE_SLOTS):
            shown |= {*REFLEXIVE_SLOTS, marker_of(self._entry)}
        lacking = [slot for each in written for slot in each.slots if slot not in shown]
        if lacking:
            self.dropped.append(f"{', '.join(lacking)} in {_title(said)}, which no line of it has")
        kept = (
            Position(tuple(s for s in slots if s in shown), optional) for slots, optional in written
        )
        positions = [each for each in kept if each.slots]
        if written and not positions:
            return None
        slots = {slot.partition("=")[0] for each in positions for slot in each.slots}
        roles = {e.slot: e.role for e in pattern.roles if e.slot in slots and e.role in ROLES}
        if odd := [
            e for e in pattern.roles if e.slot not in lacking and roles.get(e.slot) != e.role
        ]:
            told = ", ".join(f"{each.role[:30]} of {each.slot[:30]}" for each in odd[:5])
            self.dropped.append(f"the role {told} in {_title(said)}")
        wording = None if lacking else _short(pattern.wording)
        return ArticlePattern(write_positions(positions), wording, roles=roles)

    def _shown(self, line: Line) -> set[str]:
        """Return the slots that a line bears out.

        Each is there by itself and with its head, as `np:acc` and `np:acc=kawa`. So is any
        adverbial slot that one of its phrases can express.
        """
        slots = {*slots_of(line.observed), *line.heads, *(span.label for span in line.spans)}
        # The schema that it counts for may have arguments that this use leaves unsaid.
        slots |= {s for s in (line.schema or "").split() if "=" in s or is_marker(s)}
        words = {f"{slot}={word.lower()}" for slot, word in line.heads.items()}
        places = self._entry.citing.places
        return (
            slots
            | words
            | {places[each] for each in (*slots, *line.heads.values()) if each in places}
        )


def _short(text: str) -> str:
    return _plain(text)[: MAX_NAME_LENGTH - 10]


def _plain(text: str) -> str:
    """Return the text on one line, and without control characters."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def _title(said: AnsweredMeaning) -> str:
    return f"“{_short(said.name or said.wording)[:60]}”"


def _cited(lines: Sequence[Line]) -> str:
    return f"{len(lines)} of the lines, such as {lines[0].id}"

"""The lexicon as it will be once some new decisions are stored.

Several decisions are stored together or not at all, yet each must be checked against what the
earlier ones did. So they are kept in memory, on top of the store. Counting a verb's uses again is
put off until its entry is needed.
"""

from collections.abc import Iterable
from functools import cache

import msgspec

from valgraph.analytics.articles.sorting import what_places
from valgraph.analytics.concordance import placing
from valgraph.analytics.concordance.choosing import Concordance, chosen
from valgraph.analytics.curate import words
from valgraph.analytics.entries import corrections
from valgraph.cypher.entries import Placed
from valgraph.cypher.store import Store
from valgraph.jobs.stored import fits
from valgraph.jobs.stored.language_parts import unfitted_verbs, uses_of
from valgraph.jobs.stored.redrafting import redraft
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Decision, stored_under
from valgraph.model.entries import headwords
from valgraph.model.entries.entry import Entry, blank
from valgraph.model.search.lines import Choice
from valgraph.model.tables.observations import SEPARATOR
from valgraph.model.tables.stages import Counted, Observations
from valgraph.support.progress import Progress

Word = tuple[str, str]  # a language and a lemma


class Pending:
    """A view of the store with the new decisions, which are in `made`, applied to it.

    The caller holds the lock. Three attributes are cached functions that ignore the new decisions:
    `fitted(lang, name)` gives a branch of the fit, `nouns(lang)` the nouns that fill any slot,
    and `stored_entry(word)` a lemma's entry or a blank one.
    """

    def __init__(self, store: Store, progress: Progress) -> None:
        self._store, self._progress, self._last = store, progress, store.last_decision()
        self.languages = store.languages()
        self.made: list[Decision] = []
        self.fitted = cache(lambda lang, name: fits.read_latest(store, lang, f"Fit.{name}"))
        self.nouns = cache(self._nouns)
        self.stored_entry = cache(lambda word: next(store.entries([word]), blank(*word)))
        self._stored = cache(store.decisions)
        self._by_lemma = cache(self._stored_by_lemma)
        self._articles: dict[Word, Article | None] = {}
        self._placed_as: dict[Word, object] = {}  # `what_places` of the article behind each draft
        self._drafts: dict[Word, Placed] = {}  # the drafts that have been made again
        self._outdated: set[Word] = set()  # the verbs whose uses must be counted again
        self._uses: dict[Word, Observations] = {}
        self._counted: dict[Word, Counted] = {}

    @property
    def next_number(self) -> int:
        """The number of the next decision."""
        return self._last + len(self.made) + 1

    def add(self, decision: Decision, recounted: Iterable[str] = ()) -> None:
        """Add a new decision, or replace the new one that has its number.

        `recounted` are the verbs whose uses must be counted again because of it.
        """
        place, word = decision.number - self._last - 1, (decision.lang, decision.lemma)
        self.made[place : place + 1] = [decision]
        self._outdated.update((decision.lang, verb) for verb in recounted)
        if decision.article is not None:
            self.article(word)
            text = decision.article
            self._articles[word] = msgspec.json.decode(text, type=Article) if text else None
            if not text or decision.action == "undo":
                self._outdated |= {word} if self._places_differently(word) else set()

    def decisions(self, lang: str) -> list[Decision]:
        """Return all the decisions of a language, stored and new, in order."""
        return [*self._stored(lang), *(each for each in self.made if each.lang == lang)]

    def stored_about(self, word: Word) -> list[Decision]:
        """Return the stored decisions about a lemma, without their articles."""
        return self._by_lemma(word[0]).get(word[1], [])

    def _stored_by_lemma(self, lang: str) -> dict[str, list[Decision]]:
        found: dict[str, list[Decision]] = {}
        for each in self._stored(lang):
            found.setdefault(each.lemma, []).append(each)
        return found

    def about(self, word: Word, whole: bool = False) -> list[Decision]:
        """Return the stored and new decisions about a lemma, in order.

        Stored revisions come with their `article` only if `whole` is true.
        """
        stored = self._store.decisions(*word, whole=True) if whole else self.stored_about(word)
        return [*stored, *(each for each in self.made if (each.lang, each.lemma) == word)]

    def article(self, word: Word) -> Article | None:
        """Return a verb's latest article, stored or new, or None if it has only its draft."""
        return self._articles_of(word[0], [word[1]]).get(word[1])

    def _articles_of(self, lang: str, verbs: list[str]) -> dict[str, Article]:
        if unread := [verb for verb in verbs if (lang, verb) not in self._articles]:
            stored = self._store.articles(lang, unread)
            for verb in unread:
                self._articles[lang, verb] = article = stored.get(verb)
                self._placed_as[lang, verb] = article and what_places(article)
        return {verb: article for verb in verbs if (article := self._articles[lang, verb])}

    def _places_differently(self, word: Word) -> bool:
        """Return whether a verb's article may place its uses otherwise than its draft has them."""
        article = self.article(word)
        return (article and what_places(article)) != self._placed_as[word]

    def entry(self, word: Word) -> Entry:
        """Return a verb's entry with the new decisions applied.

        If its article has changed, its meanings keep their old counts until `recount` is called.
        """
        if word not in self._drafts and self.stored_entry(word).is_blank:
            doubtful = self.fitted(word[0], "habits.verbs").filter("doubtful", verb=word[1])
            self._outdated |= {word} if len(doubtful) else set()
        self.recount(self._outdated & {word})
        if word in self._drafts:
            draft = self._drafts[word][0]
        else:
            draft = self.stored_entry(word).draft or self.stored_entry(word)
        decided = corrections.gathered(self.about(word), self._articles_of(word[0], [word[1]]))
        return corrections.edited(draft, decided)

    def recount(self, some: Iterable[Word]) -> None:
        """Redraft those of these verbs whose uses the new decisions count or place otherwise."""
        wanted = {word for word in some if word in self._outdated or self._places_differently(word)}
        for lang in {lang for lang, _ in wanted}:
            verbs, language = [verb for own, verb in wanted if own == lang], self.languages[lang]
            articles = self._articles_of(lang, verbs)
            encoder = fits.encoder_of(self._store, language, self._progress)
            for drafts in redraft(
                self._store, language, verbs, articles, self.decisions(lang), encoder
            ):
                self._drafts |= {(lang, each[0].lemma): each for each in drafts}
            self._placed_as |= {
                (lang, v): articles.get(v) and what_places(articles[v]) for v in verbs
            }
        for word in wanted:
            self._counted.pop(word, None)
            if word in self._outdated:
                self._uses.pop(word, None)
        self._outdated -= wanted

    def entries(self) -> list[Placed]:
        """Return the entries, with their placings, that must be stored with the new decisions.

        The entry of a lemma that is `withheld` is blank.
        """
        self.recount(set(self._outdated))
        changed = sorted({*self._drafts, *((each.lang, each.lemma) for each in self.made)})
        withheld = {lang: self.withheld(lang) for lang in dict(changed)}
        return [
            (blank(*word), b"")
            if word[1] in withheld[word[0]]
            else (self.entry(word), self.placing(word))
            for word in changed
        ]

    def withheld(self, lang: str) -> set[str]:
        """Return the lemmas that get no entry: they may be no verbs, and nobody admitted them."""
        return set(words.withheld(self.fitted(lang, "habits.verbs"), self.decisions(lang))["verb"])

    def placing(self, word: Word) -> bytes:
        """Return a verb's latest placing, which says what each use counts for, in packed form."""
        return self._drafts[word][1] if word in self._drafts else self._store.placing(*word)

    def uses(self, word: Word) -> Observations:
        """Return the stored uses that may count for a verb, including merged and moved ones."""
        if word not in self._uses:
            lemmas = stored_under([word[1]], self.decisions(word[0]))
            self._uses[word] = uses_of(self._store, word[0], lemmas)
        return self._uses[word]

    def counted(self, word: Word) -> Counted:
        """A verb's uses, with what they count for."""
        if word not in self._counted:
            self._counted[word] = placing.unpacked(self.placing(word), word[1], self.uses(word))
        return self._counted[word]

    def lines(self, word: Word, choice: Choice) -> Concordance:
        """Return the concordance of the verb's uses that `choice` selects."""
        entry = self.entry(word)
        every = headwords.whole(entry)
        return Concordance(entry, every, chosen(entry, self.counted(word), choice, every))

    def corrected_with(self, lang: str, noun: str) -> set[str]:
        """Return the verbs that may have `noun` in a slot of which the fit does not know.

        They are those that mention it among the verbs with corrections, revisions or unfitted uses.
        """
        decided = corrections.gathered(self.decisions(lang), {})
        revised = (each.lemma for each in self.decisions(lang) if each.changes)
        lemmas = {*corrections.touched(decided), *revised, *unfitted_verbs(self._store, lang)}
        uses = uses_of(self._store, lang, lemmas)
        return set(
            uses.filter(uses["heads"].str.to_lowercase().str.contains(noun, literal=True))["verb"]
        )

    def has_noun(self, word: Word) -> bool:
        """Return whether a noun fills any verb's slot. The fit is quicker to ask than new uses."""
        lang, noun = word
        return noun in self.fitted(lang, "nouns.anywhere")["lemma"] or noun in self.nouns(lang)

    def _nouns(self, lang: str) -> set[str]:
        later = uses_of(self._store, lang, unfitted_verbs(self._store, lang))
        heads = later["heads"].str.to_lowercase().str.split(SEPARATOR).explode()
        return {*self.fitted(lang, "nouns.anywhere")["lemma"], *heads.drop_nulls()}

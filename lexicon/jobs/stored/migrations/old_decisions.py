"""Converting decisions of formats 1 and 2 about meanings, idioms and pins into revisions.

Those formats had no articles, and applied every decision again at each build. Here the decisions in
force are applied once, to the draft that their author saw, and each is stored with the article that
results. That needs the language's fit, so it is done by the build that ends a migration or a
restore.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

import msgspec
import polars as pl
from msgspec.structs import replace

from valgraph.analytics.articles import changes, commands, drafting, revising
from valgraph.analytics.articles.checking import new_id
from valgraph.analytics.concordance import placing
from valgraph.analytics.curate import selections
from valgraph.analytics.curate.proposals import marker_of
from valgraph.analytics.entries import corrections
from valgraph.analytics.idioms.fixed_words import markers_in
from valgraph.analytics.meanings.drafting import id_of_idiom
from valgraph.analytics.meanings.members import in_order
from valgraph.analytics.uses.use_ids import ids_of
from valgraph.cypher.entries import Placed
from valgraph.cypher.store import Store
from valgraph.jobs.stored.language_parts import uses_of
from valgraph.model.curation.article import Article, ArticleMeaning, Rule
from valgraph.model.curation.decisions import (
    ARTICLE_ACTIONS,
    IDIOM_ACTIONS,
    Decision,
    in_force,
    stored_under,
)
from valgraph.model.curation.selection import Selection
from valgraph.model.entries.entry import Entry
from valgraph.model.entries.meanings import Meaning
from valgraph.model.entries.schemata import Example
from valgraph.model.grammar.categories import UNKNOWN
from valgraph.model.grammar.slots import REFLEXIVE_SLOTS, slots_of, typed
from valgraph.model.search.lines import ASSIGNING
from valgraph.model.search.patterns import Term, write_pattern
from valgraph.model.tables.observations import SEPARATOR, has_marker, use_id
from valgraph.model.tables.stages import Counted

# A function that yields the drafts of some verbs, given their articles.
Redraft = Callable[[Collection[str], Mapping[str, Article]], Iterator[list[Placed]]]
# The actions that make a meaning. Its id is the last of the decision's `meanings`.
_MAKING = ("add-meaning", "split-meaning")


def upgraded(row: dict[str, Any]) -> Decision:
    """Convert a stored decision of any format to a Decision.

    A pin of format 1 held its sentence, from which the id of its use is worked out.
    """
    row = dict(row)
    if text := row.get("example"):
        example = msgspec.json.decode(text, type=Example)
        place = next((span.start for span in example.spans if span.label == "verb"), 0)
        row |= {"value": use_id(example.text, place), "frames": ()}
    if cues := row.get("seen_cues"):
        row["old_cues"] = [
            f"{id} {cue}" for id, cue in zip(row["seen_meanings"], cues, strict=True)
        ]
    return msgspec.convert(row, Decision)


def unconverted_verbs(decisions: Sequence[Decision]) -> set[str]:
    """Return the verbs with old decisions in force that are not yet revisions of an article."""
    return {d.lemma for d in in_force(decisions) if d.action in ARTICLE_ACTIONS and not d.changes}


def convert(store: Store, lang: str, verbs: Collection[str], redraft: Redraft) -> None:
    """Turn these verbs' old decisions into revisions, and store those in one transaction.

    `redraft` makes the verbs' drafts under given articles. No entry is written.
    """
    decisions = store.decisions(lang)
    own: dict[str, list[Decision]] = {verb: [] for verb in verbs}
    for each in in_force(decisions):
        own.get(each.lemma, []).extend([each] * (each.action in ARTICLE_ACTIONS))

    def evidence(articles: Mapping[str, Article]) -> dict[str, tuple[Entry, Counted]]:
        decided, found = corrections.gathered(decisions, articles), {}
        for draft, placed in (each for some in redraft(verbs, articles) for each in some):
            stored = uses_of(store, lang, stored_under([draft.lemma], decisions))
            found[draft.lemma] = (
                corrections.edited(draft, decided),
                placing.unpacked(placed, draft.lemma, stored),
            )
        return found

    # What a rule picks depends on the idioms, and where a pin goes depends on the rules.
    drafts = placed = evidence({})
    for _ in range(2):
        steps = {verb: _replayed(*drafts[verb], own[verb], placed[verb][1]) for verb in verbs}
        placed = evidence({verb: each[-1] for verb, each in steps.items()})
    store.decide(
        [d for verb in verbs for d in _revisions(own[verb], steps[verb], *placed[verb])], []
    )


def _replayed(
    draft: Entry, as_drafted: Counted, decisions: Sequence[Decision], counted: Counted
) -> list[Article]:
    """Apply a verb's old decisions, and return the starting article and the one after each.

    Pins change nothing here, nor do decisions about meanings that are gone. `as_drafted` has the
    uses as the draft places them, and `counted` as the previous replay's last article does.
    """
    keys = {use: key for d in decisions for use, key in zip(d.named_uses, d.use_keys, strict=False)}
    steps = [_as_seen(draft, decisions).noting(status="edited", use_keys=keys)]
    named: dict[str, set[object]] = {}
    for decision in decisions:
        article, action = steps[-1], decision.action
        needed = decision.meanings[: -1 if action in _MAKING else None]
        if action == "order-meanings":
            decision = replace(decision, meanings=tuple(id for id in needed if id in article.by_id))
        elif action == "name-meaning" and not needed:
            steps.append(_named_by_frames(article, decision, draft, named))
            continue
        elif action == "split-meaning" and needed[0] not in article.by_id:
            decision = replace(decision, action="add-meaning", meanings=decision.meanings[1:])
        elif action == "pin" or not article.by_id.keys() >= set(needed):
            steps.append(article)
            continue
        if action in IDIOM_ACTIONS:
            decision = replace(decision, meanings=(id_of_idiom(draft.lemma, decision.value or ""),))
        steps.append(_after(article, decision, draft, counted))
    return [_as_spread(each, as_drafted, counted) if each.spread else each for each in steps]


def _as_spread(article: Article, as_drafted: Counted, counted: Counted) -> Article:
    """Return the article with the drafted meanings that the old spreading emptied kept empty.

    If uses were assigned to several meanings, those took all uses with the same markers. So the
    rules of the other drafted meanings are dropped, and a use that the present spreading does not
    place is unsorted. A single assigned meaning took only the uses that were like its own. To
    approximate that, it gets the rules of the drafted meanings that its own uses were in.
    """
    assigned = counted.uses.filter(
        pl.col("placed_by").is_in(ASSIGNING), ~pl.col("schema").str.contains("=")
    )
    assigned = assigned.drop_nulls(["schema", "meaning"])
    alike = set(as_drafted.uses.join(assigned, on="row", how="semi")["meaning"])
    assigned_to: defaultdict[str, set[str]] = defaultdict(set)
    for markers, id in assigned.select(markers_in(assigned["schema"]), "meaning").unique().rows():
        assigned_to[markers].add(id)
    cued = {rule: rule.cue.partition("|")[0] for rule in article.notes.rules if rule.cue}
    for rule, markers in cued.items():
        if markers in assigned_to and article.is_own(article.by_id[rule.meaning]):
            assigned_to[markers].add(rule.meaning)

    def kept(rule: Rule) -> list[Rule]:
        ids = assigned_to.get(cued[rule], ()) if rule in cued else ()
        if not ids or rule.meaning in ids or (len(ids) == 1 and rule.meaning not in alike):
            return [rule]
        return [rule._replace(meaning=id) for id in ids if len(ids) == 1]

    return drafting.with_rules(article, (new for rule in article.notes.rules for new in kept(rule)))


def _after(article: Article, decision: Decision, draft: Entry, counted: Counted) -> Article:
    """Apply one old decision to the article, and return the result.

    In the old formats a pattern picked uses with any marker, and those of idioms too. A rule does
    not, so further rules are added to keep those uses in the meaning.
    """
    chosen, command = decision.selection, commands.COMMANDS[decision.action]
    if decision.action not in ("assign", "split-meaning") or not len(counted.uses):
        return command(article, decision)
    uses = counted.uses.filter(selections.condition_for(chosen._replace(uses=()), counted))
    if chosen.uses:
        others = set(ids_of(counted.uses)) - set(ids_of(uses))
        return command(
            article,
            replace(decision, uses=tuple(u for u in chosen.uses if u not in others) or chosen.uses),
        )
    if decision.action == "split-meaning" or chosen.schema or chosen.idiom:
        return command(article, decision)
    id, uses = decision.meaning or "", uses.drop_nulls("schema")
    is_marked = 2 * uses.select(has_marker(pl.col("schema")).sum()).item() > len(uses)
    marker = marker_of(draft) * is_marked
    if is_marked and set((chosen.pattern or "").split()).isdisjoint(REFLEXIVE_SLOTS):
        chosen = chosen._replace(pattern=f"{chosen.pattern} {marker}")
    markers = markers_in(uses["schema"])
    other_schemata = uses.filter((markers != marker) | uses["schema"].str.contains("="))["schema"]
    for key in other_schemata.unique().sort():
        article = commands.ruled(article, id, decision.selection._replace(schema=key))
    return commands.ruled(article, id, chosen)


def _as_seen(draft: Entry, decisions: Sequence[Decision]) -> Article:
    """Rebuild the drafted article as the author of these decisions saw it.

    The present draft may differ. But the first decision about a drafted meaning recorded the cues
    of the whole draft, in `old_cues`. If no decision has any, the present draft is used.
    """
    article = drafting.drafted(draft)
    named = {id for each in decisions for id in each.meanings}
    seen = [
        [(cue, id) for id, _, cue in (c.partition(" ") for c in d.old_cues)]
        for d in decisions
        if d.old_cues
    ]
    if not seen:
        return article
    latest = {id for _, id in seen[-1]}
    cues = [pair for one in seen[:-1] for pair in one if pair[1] in named - latest] + seen[-1]
    lexemes = {cue.partition("|")[0] for cue, _ in seen[-1] if not drafting.idiom_of(cue)}
    rules = drafting.rules_of(cues)
    rules += [r for r in article.notes.rules if (r.cue or "").partition("|")[0] not in lexemes]
    idioms = {key: id for cue, id in cues if (key := drafting.idiom_of(cue)) and id in named}

    def kept(meaning: ArticleMeaning) -> Iterator[ArticleMeaning]:
        """Yield what stays of a drafted meaning once the idioms that decisions name are taken out.

        Such an idiom gets a meaning of its own, even if the present draft makes it a variant.
        """
        left = [key for key in meaning.idioms if key not in idioms]
        if left:
            id = id_of_idiom(draft.lemma, left[0]) if meaning.id in idioms.values() else meaning.id
            yield replace(meaning, id=id, idiom=left[0], variants=tuple(left[1:]))
        elif any(each.meaning == meaning.id for each in rules):
            yield meaning

    meanings = {each.id: each for one in article.meanings for each in kept(one)}
    meanings |= {
        r.meaning: ArticleMeaning(id=r.meaning) for r in rules if r.meaning not in meanings
    }
    meanings |= {id: ArticleMeaning(id=id, idiom=key) for key, id in idioms.items()}
    article = replace(article, meanings=tuple(meanings.values()))
    return drafting.with_rules(article.noting(automatic=tuple(article.by_id)), rules)


def _named_by_frames(
    article: Article, decision: Decision, draft: Entry, named: dict[str, set[object]]
) -> Article:
    """Apply a `name-meaning` of format 1, which identified its meaning by its frames.

    If the draft has one meaning where two were named, the second is added, with rules that pick its
    frames. `named` has the frames of each meaning that is named so far, and is updated.
    """
    key, frames = decision.schema or "", {(decision.schema, frame) for frame in decision.frames}
    having = sorted(
        (m for m in draft.meanings if key in m.shares), key=lambda m: -m.shares[key].count
    )
    meaning = draft.meaning_of_frames(key, decision.frames) or next(iter(having), None)
    id = next((id for id, own in named.items() if own & frames), None)
    if not id and meaning and meaning.id in article.by_id and meaning.id not in named:
        id = meaning.id
    if not id:
        id = new_id(f"{draft.lemma} {decision.number}", article.by_id)
        article = commands.COMMANDS["add-meaning"](article, replace(decision, meanings=(id,)))
        for frame in decision.frames:
            pairs = zip(typed(slots_of(key)), frame.split(SEPARATOR), strict=False)
            pattern = write_pattern(Term(slot, name) for slot, name in pairs if name != UNKNOWN)
            article = commands.ruled(article, id, Selection(schema=key, pattern=pattern or None))
    named.setdefault(id, set()).update(frames)
    return article.with_meaning(id, name=decision.value)


def _revisions(
    decisions: Sequence[Decision], steps: list[Article], entry: Entry, counted: Counted
) -> Iterator[Decision]:
    """Yield each decision as a revision, with its `changes` and its finished `article`.

    `steps` are the articles from `_replayed`. Each gets the pins so far, its order of meanings, and
    what `revising.completed` adds from the evidence.
    """
    counted_meanings = {each.id: each for each in entry.meanings}
    now = dict(zip(ids_of(counted.uses), counted.uses["meaning"], strict=True))
    before, pins, orders = steps[0], [], []
    for decision, article in zip(decisions, steps[1:], strict=True):
        pins += [decision] * (decision.action == "pin")
        orders += [decision] * (decision.action == "order-meanings")
        for pin in pins:
            use = selections.with_current_ids(pin, counted.uses).uses[0]
            having = (each.id for each in entry.meanings if pin.schema in each.shares)
            if not article.meanings:
                article = replace(article, meanings=(ArticleMeaning(id="pinned"),))
            id = next(id for id in (now.get(use), *having, *article.by_id) if id in article.by_id)
            article = commands.pinned(article, id, pin.value or "")
        # The old formats ordered meanings by their counts, unless somebody had ordered them.
        own = [
            replace(counted_meanings.get(id) or Meaning(id=id, label="", count=0), idiom=m.idiom)
            for id, m in article.by_id.items()
        ]
        by_id = article.by_id
        article = replace(article, meanings=tuple(by_id[each.id] for each in in_order(own)))
        for order in orders:
            article = commands.COMMANDS["order-meanings"](article, order)
        shown = replace(entry, meanings=tuple(own))
        article = revising.completed(article, shown, "assign", list(by_id))
        told = [
            each
            for each in changes.between(before, article)
            if "rearranged" not in each or orders[-1:] == [decision]
        ]
        if decision.action == "review":
            article = revising.reviewed(article, shown, decision)
        told = ["marked it as reviewed"] if decision.action == "review" else told
        text, before = msgspec.json.encode(article).decode(), article
        yield replace(
            decision, article=text, changes=tuple(told or ["changed nothing"]), old_cues=()
        )

"""How often the scorer prefers a treebank's analysis to a spoilt one.

Usage: uv run benchmarks/scorer.py TREEBANK LANG

It uses the lexicon that the environment names, which must not have that treebank. The scorer's
constants were set before this was run, and not changed. A tie counts as half.
"""

import random
import sys
from statistics import fmean

import valgraph
from valgraph.model.grammar.slots import SUBJECT_SLOTS
from valgraph.model.tables.observations import IS_TYPED, split_slots


def main(treebank: str, lang: str) -> None:
    rows = valgraph.extract(treebank, lang, with_sentences=False).observations.with_row_index("row")
    lines = split_slots(rows).join(rows.select("row", "verb"), on="row", maintain_order="left")
    nouns = lines.filter(IS_TYPED, kind="noun")
    uses: dict[tuple[int, str], dict[str, str | None]] = {}
    for row, verb, slot in lines.select("row", "verb", "slot").iter_rows():
        uses.setdefault((row, verb), {})[slot] = None
    for row, verb, slot, head in nouns.select("row", "verb", "slot", "head").iter_rows():
        uses[row, verb][slot] = head

    draw, heads, names = random.Random(0), nouns["head"].to_list(), nouns["slot"].to_list()
    wins: dict[str, list[float]] = {}
    with valgraph.Lexicon() as lexicon:
        score = lexicon.scorer(lang)
        for (_, verb), slots in uses.items():
            filled = [slot for slot, head in slots.items() if head]
            others = [slot for slot in filled if slot not in SUBJECT_SLOTS]
            spoilt = {}
            if others:
                slot, other = draw.choice(others), draw.choice(names)
                spoilt["a noun replaced"] = slots | {slot: draw.choice(heads)}
                if other not in slots:
                    rest = {name: head for name, head in slots.items() if name != slot}
                    spoilt["a slot replaced"] = rest | {other: slots[slot]}
            if len(filled) > 1:
                one, other = draw.sample(filled, 2)
                spoilt["two nouns swapped"] = slots | {one: slots[other], other: slots[one]}
            for way, wrong in spoilt.items():
                lead = score(verb, slots).score - score(verb, wrong).score
                wins.setdefault(way, []).append(0.5 if abs(lead) < 1e-9 else float(lead > 0))
    for way, outcomes in wins.items():
        print(f"{way}: {fmean(outcomes):.3f} of {len(outcomes):,}")


if __name__ == "__main__":
    main(*sys.argv[1:])

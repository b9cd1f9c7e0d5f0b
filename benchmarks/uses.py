"""The stored uses of the novels: the concordance, decisions, a small load, and a backup.

Usage: uv run benchmarks/uses.py DATA
"""

import random
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from measuring import new_server, p95, plain_copy, valgraph

from valgraph import Entry, Lexicon

COMMONEST = "mieć"


def figures(entry: Entry) -> Iterator[tuple[float, dict[str, object]]]:
    """Each count of an entry, with what chooses its lines."""
    yield entry.count, {}
    yield from ((each.count, {"meaning": n}) for n, each in enumerate(entry.meanings, 1))
    for schema in (*entry.schemata, *entry.dropped):
        key = {"schema": schema.key}
        yield schema.count, key
        yield from ((n, key | {"source": name}) for name, n in schema.sources.items())
        yield from ((n, key | {"evidence": sign}) for sign, n in schema.evidence.items())
        for number, compound in enumerate(schema.compound_frames, 1):
            yield compound.count, key | {"compound": number}
        for slot, words in schema.fillers.items():
            yield from ((n, key | {"slot": slot, "filler": word}) for word, n in words.items())


def counts(lexicon: Lexicon) -> None:
    verbs = random.Random(0).sample(lexicon.verbs(), 100)
    checked = [(each.lemma, *one) for each in verbs for one in figures(lexicon.entry(each.lemma))]
    wrong = [each for each in checked if len(lexicon.concordance(each[0], **each[2])) != each[1]]
    print(f"100 random verbs: {len(wrong)} of {len(checked):,} counts differ", *wrong[:5])


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def lines(lexicon: Lexicon) -> None:
    verbs = lexicon.verbs()
    for name, weights in (("at random", None), ("by frequency", [each.count for each in verbs])):
        drawn = random.Random(1).choices(verbs, weights, k=100)
        took = p95(lambda verb=verb: lexicon.concordance(verb.lemma)[:50] for verb in drawn)
        print(f"the first 50 lines of a verb drawn {name}, p95: {took:.0f} ms")
    print(f"of {COMMONEST}: {seconds(lambda: lexicon.concordance(COMMONEST)[:50]):.2f} s")


def decisions(lexicon: Lexicon, verb: str, wrong: str, noun: str) -> None:
    entry = lexicon.entry(verb)
    key = next(each.key for each in entry.schemata if len(each.compound_frames) > 3)
    last_line = lexicon.concordance(verb, schema=key)[-1]
    kinds = [
        ("reject", verb, {"schema": entry.schemata[-1].key}),
        ("accept", verb, {"schema": entry.dropped[0].key}),
        ("grade", verb, {"schema": key, "value": "pewny"}),
        ("merge", verb, {"schema": key, "frames": [1, 2]}),
        ("reject-frame", verb, {"schema": key, "frames": [2]}),
        ("name-meaning", verb, {"frames": [1], "value": "the first"}),
        ("pin", verb, {"value": last_line.id}),
        ("comment", verb, {"value": "a comment"}),
        ("merge-lemma", wrong, {"value": verb}),
        ("category", noun, {"value": "process"}),
        ("undo", None, {}),
    ]
    for action, lemma, given in kinds:
        took = seconds(lambda a=action, w=lemma, g=given: lexicon.decide(a, w, **g))
        print(f"{action} {lemma or ''}: {took + seconds(lambda: lexicon.entry(verb)):.2f} s")


def small_load(lexicon: Lexicon, data: Path, scratch: Path) -> None:
    from valgraph.loader.input_file import InputFile

    text = "".join(InputFile.at(data / "pl/treebanks/pl_pdb-ud-dev.conllu.xz").lines())
    scratch.write_text("\n\n".join(text.split("\n\n")[:38]) + "\n\n", "utf-8")
    others = "MATCH (node:Valgraph) WHERE node:Chunk OR node:Table RETURN elementId(node) AS id"
    (nodes,) = lexicon.query("MATCH (node:Valgraph) RETURN count(node) AS n")
    tables = {row["id"] for row in lexicon.query(others)}
    start, report = time.perf_counter(), lexicon.load(scratch, "pl")
    changed = report.build.nodes_created + report.build.nodes_deleted
    changed += len(tables ^ {row["id"] for row in lexicon.query(others)})
    added = report.sources[scratch.stem].verb_uses
    print(
        f"adding {added} uses: {time.perf_counter() - start:.0f} s,"
        f" {changed:,} of {nodes['n']:,} nodes created or deleted ({changed / nodes['n']:.2%})"
    )


def main(data: Path) -> None:
    with plain_copy(data, "pl") as corpus, new_server(), Lexicon() as lexicon:
        print(f"load: {valgraph('load', corpus, '--lang', 'pl')}", flush=True)
        lexicon.backup(backup := corpus.with_name("backup.zip"))
        print(f"backup: {backup.stat().st_size / 1e6:.0f} MB")
        lines(lexicon)
        counts(lexicon)
        small_load(lexicon, data, corpus.with_name("more.conllu"))
        decisions(lexicon, "kupić", "kupować", "zamek")
        decisions(lexicon, COMMONEST, "miewać", "kapelusz")
        lexicon.query("MATCH (language:Language) SET language.stale = true", write=True)
        print(f"a full build then writes {lexicon.build()[0].written} entries")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

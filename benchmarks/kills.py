"""Kill a load at seeded random moments, run it again, and compare the result with a calm load.

Usage: uv run benchmarks/kills.py FIRST SECOND LANG [KILLS]

SECOND is loaded into a lexicon that has FIRST, on a server of its own in a temporary folder.
Three kills in ten are of the server, and the others of the client.
"""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from valgraph import Lexicon
from valgraph.server.local import LocalServer

SEED = 1
SOURCE = "second"


def digests(lexicon: Lexicon) -> dict[str, str]:
    return {entry.lemma: entry.revision for entry in lexicon.entries()}


def main(home: str, first: str, second: str, lang: str, kills: str = "50") -> None:
    server, draw, seen = LocalServer(home), random.Random(SEED), Counter[tuple[str, str]]()
    command = [sys.executable, "-m", "valgraph", "load", second, "--lang", lang, "--source", SOURCE]
    env = os.environ | {"VALGRAPH_HOME": home, "NEO4J_URI": ""}

    def calm_load() -> float:
        start = time.monotonic()
        subprocess.run(command, env=env, check=True, capture_output=True)
        return time.monotonic() - start

    def exported(lexicon: Lexicon) -> bytes:
        lexicon.export(Path(home, "export.jsonl"))
        return Path(home, "export.jsonl").read_bytes()

    with Lexicon(home=home) as lexicon:
        lexicon.load(first, lang)
        before, seconds = digests(lexicon), calm_load()
        after, expected = digests(lexicon), exported(lexicon)
        lexicon.remove(SOURCE)

    victims = ["server" if number % 10 < 3 else "client" for number in range(int(kills))]
    draw.shuffle(victims)
    while victims:
        victim, moment = victims[-1], draw.uniform(0, seconds)
        with subprocess.Popen(
            command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as load:
            time.sleep(moment)
            missed = load.poll() is not None
            seconds = moment if missed else seconds * 1.03  # follows the machine's pace
            if not missed:
                (server.process() if victim == "server" else load).kill()
            assert b"Traceback" not in load.communicate()[1]
        with Lexicon(home=home) as lexicon:
            left = digests(lexicon)
            assert all(left[verb] in (before.get(verb), after.get(verb)) for verb in left)
            stored = any(source.name == SOURCE for source in lexicon.sources())
            assert stored or left == before
            written = "no" if left == before else "all" if left == after else "some"
            state = f"source in, {written} entries written" if stored else "source out"
            lexicon.load(second, lang, source=SOURCE)
            assert lexicon.check() == []
            assert exported(lexicon) == expected
            lexicon.remove(SOURCE)
        if not missed:
            seen[victims.pop(), state] += 1
            print(f"{seen.total()}: {victim} at {moment:.1f} s, {state}", flush=True)
    for (victim, state), count in sorted(seen.items()):
        print(f"{victim}, {state}: {count}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        try:
            main(folder, *sys.argv[1:])
        finally:
            LocalServer(folder).stop()

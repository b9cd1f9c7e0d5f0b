"""Sources and their names, and jobs that meet each other, readers, or their end."""

import bz2
import gzip
import itertools
import json
import lzma
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event

import pytest
from corpora import ENGLISH, READING, SHOPPING, counts, exported, random_counts
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from processes import obstacle, started, until
from stories import story

from valgraph import Lexicon
from valgraph.cypher import locking
from valgraph.model.errors import InputError, NotFoundError
from valgraph.support.progress import silent
from valgraph.views import reports

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals or a terminal")
OWN = counts(("zacząć", "infp", "_", 30))
CHANGES = (
    {"rho": 4},
    {"rho": 1, "method": "average"},
    {"method": "mst", "percentile": 50},
    {"distances": "learned"},
    {"filter": "binomial"},
    {"filter": "cutoff", "min_count": 3},
    {"filter": "none"},
)


def names(lexicon):
    return [source.name for source in lexicon.sources()]


def test_any_history_gives_the_lexicon_of_one_fresh_load(lexicon, wipe, write, tmp_path_factory):
    files = [write("shopping.conllu", SHOPPING), write("reading.conllu", READING)]
    files += [write(f"{seed}.tsv", random_counts(seed, 30)) for seed in range(20)]
    versions = [write(f"grown{size}.conllu", story(0, size)) for size in (4, 8, 12)]
    made, steps = set(), itertools.count()

    class History(RuleBasedStateMachine):
        @initialize()
        def start(self):
            wipe()
            lexicon.load(files[0], "pl", source="a")
            self.sources, self.settings = {"a": [files[0]]}, {}

        @rule(seed=st.integers(0, 1000))
        def change(self, seed):
            draw = random.Random(f"{seed} {next(steps)}")  # hypothesis favours repeated zeros
            name = draw.choice("abc")
            how = draw.choice(("append", "replace", "remove", "build"))
            if name not in self.sources:
                how = "load"
            made.add(how)
            if how == "build":
                changes = draw.choice(CHANGES)
                made.add("refilter" if "filter" in changes else "regroup")
                lexicon.build(**changes)
                self.settings |= changes
            elif how == "remove":
                lexicon.remove(name)
                del self.sources[name]
            else:
                self.add(name, how, draw)

        def add(self, name, how, draw):
            """One file is new to the lexicon. The others may be in any source, or have grown."""
            used = [file for each in self.sources.values() for file in each]
            given = [draw.choice([each for each in files if each not in used])]
            given += [draw.choice(used or files), draw.choice(versions)]
            lexicon.load(given, "pl", source=name, **({} if how == "load" else {how: True}))
            self.sources[name] = (self.sources[name] if how == "append" else []) + given

        def teardown(self):
            if not hasattr(self, "sources"):
                return
            assert lexicon.check() == []
            assert names(lexicon) == sorted(self.sources)
            lexicon.build()
            after_history = exported(lexicon)
            wipe()
            fresh = tmp_path_factory.mktemp("fresh")
            for name, held in self.sources.items():
                (fresh / name).mkdir()
                for file in held:
                    shutil.copy(file, fresh / name)
            if self.sources:
                lexicon.load(list(fresh.iterdir()), "pl", **self.settings)
            assert after_history == exported(lexicon)

    run_state_machine_as_test(
        History,
        settings=settings(
            max_examples=int(os.environ.get("VALGRAPH_HISTORIES", 4)),
            stateful_step_count=9,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert made == {"load", "append", "replace", "remove", "build", "refilter", "regroup"}


def test_the_same_content_adds_nothing_whatever_its_name_or_compression(lexicon, preload, write):
    preload("a.conllu", SHOPPING)
    before = exported(lexicon)
    for suffix, packer in (("gz", gzip), ("bz2", bz2), ("xz", lzma)):
        copy = write(f"{suffix}/copy.conllu.{suffix}", packer.compress(SHOPPING.encode()))
        for path in (copy, copy.parent):
            (reading,) = lexicon.load(path, "pl").sources.values()
            assert (reading.repeated_uses, reading.repeated_files) == (4, [str(copy)])
    assert exported(lexicon) == before

    lexicon.load(write("xz/new.conllu", READING).parent, "pl", append=True)
    assert lexicon.entry("kupić").count == 4


def test_other_content_under_a_name_needs_replace_or_append(lexicon, write):
    lexicon.load(write("a.conllu", SHOPPING), "pl")
    changed = write("a.conllu", READING)
    with pytest.raises(InputError, match=r"--append.*--replace"):
        lexicon.load(changed, "pl")
    with pytest.raises(InputError, match="not both"):
        lexicon.load(changed, "pl", append=True, replace=True)
    with pytest.raises(InputError, match="exists in pl"):
        lexicon.load(write("b.conllu", ENGLISH), "en", source="a", replace=True)
    for name in ("demo", " ", "two\nlines", "x" * 201):
        with pytest.raises(InputError, match="--source"):
            lexicon.load(changed, "pl", source=name)
    assert lexicon.entry("kupić").count == 3

    lexicon.load(changed, "pl", append=True)
    assert (lexicon.entry("kupić").count, lexicon.sources()[0].sentences) == (4, 7)
    lexicon.load(changed, "pl", replace=True)
    assert (lexicon.entry("kupić").count, names(lexicon)) == (1, ["a"])
    assert lexicon.load(changed, "pl", replace=True).build is None
    assert [job.what for job in lexicon.jobs()] == [
        "load a (pl)",
        "append a (pl)",
        "replace a (pl)",
    ]


def test_a_replacement_never_counts_a_file_twice_or_empties_a_source(lexicon, write):
    paths = [write("a.conllu", SHOPPING), write("b.conllu", READING)]
    lexicon.load(paths, "pl")
    write("a.conllu", READING)
    lexicon.load(paths, "pl", replace=True)
    before = lexicon.sources()
    assert [(each.verb_uses, each.repeated_uses) for each in before] == [(3, 0), (0, 3)]
    write("b.conllu", "")
    with pytest.raises(InputError, match="no verb"):
        lexicon.load(paths, "pl", replace=True)
    assert lexicon.sources() == before


def test_default_names_never_collide(lexicon, write):
    places = ("01/corpus", "02/corpus", "again/02/corpus", "own/demo")
    paths = [write(f"{place}.tsv", random_counts(seed, 5)) for seed, place in enumerate(places)]
    first = list(lexicon.load(paths, "pl").sources)
    assert (first[0], first[1], first[2][:7], first[3]) == (
        "corpus",
        "02/corpus",
        "corpus-",
        "own/demo",
    )
    assert list(lexicon.load(paths[::-1], "pl").sources) == first[::-1]

    report = lexicon.load(write("03/corpus.tsv", OWN), "pl", replace=True)
    assert "There was no source '03/corpus'" in report.notes[0]
    assert names(lexicon) == sorted([*first, "03/corpus"])


def test_a_new_source_needs_no_earlier_file_and_writes_only_its_verbs(lexicon, write, cypher):
    first = write("a.conllu", SHOPPING)
    lexicon.load(first, "pl", filter="none")
    first.unlink()
    marked = cypher("MATCH (s:Schema) SET s.marked = true RETURN count(s) AS n")
    assert lexicon.load(write("b.tsv", OWN), "pl").build.written == 1
    assert cypher("MATCH (s:Schema {marked: true}) RETURN count(s) AS n") == marked == [{"n": 2}]
    report = lexicon.remove("b")
    assert (report.verbs, report.written, report.removed) == (2, 0, 1)


def test_a_truncated_archive_changes_nothing_and_the_whole_one_loads(lexicon, preload, write):
    preload("a.conllu", SHOPPING)
    before = exported(lexicon), lexicon.sources()
    write("month/good.tsv", OWN)
    for suffix, packer in (("gz", gzip), ("bz2", bz2), ("xz", lzma)):
        whole = packer.compress(READING.encode())
        archive = write(f"month/b.conllu.{suffix}", whole[:-5])
        with pytest.raises(InputError, match=f"{suffix}: the archive is damaged"):
            lexicon.load(archive.parent, "pl")
        archive.write_bytes(whole)
    assert (exported(lexicon), lexicon.sources()) == before
    lexicon.load(archive.parent, "pl")
    assert (lexicon.entry("kupić").count, lexicon.check()) == (4, [])


def test_a_removal_that_died_is_finished_by_the_same_command(lexicon, address, write):
    lexicon.load([write("a.conllu", SHOPPING), write("b.tsv", OWN)], "pl")

    def interrupting(label, total=None):
        if label == "Writing entries":
            raise KeyboardInterrupt
        return silent(label)

    with Lexicon(address, progress=interrupting) as dying, pytest.raises(KeyboardInterrupt):
        dying.remove("b")
    assert lexicon.jobs()[-1].finished is None
    assert (lexicon.remove("b").removed, lexicon.check()) == (1, [])
    with pytest.raises(NotFoundError):
        lexicon.remove("b")


def transactions(cypher, condition):
    return cypher(f"SHOW TRANSACTIONS YIELD * WHERE {condition} RETURN metaData")


def holder(cypher):
    return transactions(cypher, "metaData.valgraph_lock IS NOT NULL")


def waiting(cypher):
    return transactions(cypher, "status STARTS WITH 'Blocked'")


def load_the_first_of_two(lexicon, write, wipe):
    paths = write("a.conllu", SHOPPING), write("b/counts.tsv", random_counts(1)).parent
    write("b/grown.conllu", SHOPPING + READING)
    lexicon.load(paths, "pl")
    expected = exported(lexicon)
    wipe()
    lexicon.load(paths[0], "pl")
    return ("load", paths[1], "--lang", "pl"), expected


@pytest.fixture
def second_load(prepare, wipe):
    """The arguments of a load into a lexicon that has a source, and the entries it must give."""
    return prepare(load_the_first_of_two, wipe)


def test_a_killed_load_is_finished_by_the_next(lexicon, second_load, environment, cypher):
    arguments, expected = second_load
    before, draw = exported(lexicon), random.Random(7)
    for sign in (lambda: holder(cypher), *[lambda: "b" in names(lexicon)] * 2):
        with started(*arguments, env=environment):
            until(sign)
            time.sleep(draw.uniform(0, 0.2))
        assert all(entry in before + expected for entry in exported(lexicon))
        lexicon.load(arguments[1], "pl")
        assert (lexicon.check(), exported(lexicon)) == ([], expected)
        lexicon.remove("b")


@posix_only
def test_ctrl_c_is_clean_while_writing_waiting_or_querying(
    lexicon, second_load, address, environment, cypher
):
    arguments, expected = second_load
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN max(a + b)"

    def interrupt(process, notice=""):
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=120), process.returncode) == (("", notice), 130)

    with ExitStack() as running:
        with obstacle(address, "kupić"):
            writer = running.enter_context(started(*arguments, env=environment))
            until(lambda: waiting(cypher))
            with started("check", env=environment) as waiter:
                until(lambda: len(waiting(cypher)) == 2)
                interrupt(waiter)
            writer.send_signal(signal.SIGINT)  # it first finishes the transaction under way
        assert (writer.communicate(), writer.returncode) == (("", ""), 130)
    with started("query", endless, "--timeout", 600, env=environment) as reader:
        until(lambda: transactions(cypher, "currentQuery STARTS WITH 'UNWIND range'"))
        advice = "If none is running, `valgraph build` finishes it."
        interrupt(reader, f"{reports.unfinished(['pl'])} {advice}\n")
    until(lambda: not transactions(cypher, "currentQuery STARTS WITH 'UNWIND range'"))
    lexicon.load(arguments[1], "pl")
    assert (lexicon.check(), exported(lexicon)) == ([], expected)


def test_a_second_job_waits_for_one_that_shows_life(lexicon, second_load, address, cypher):
    (_, path, *_), expected = second_load
    with Lexicon(address) as other, ThreadPoolExecutor() as pool:
        with obstacle(address, "kupić"):
            first = pool.submit(lexicon.load, path, "pl")
            until(lambda: waiting(cypher))
            second = pool.submit(other.load, path, "pl")
            until(lambda: len(waiting(cypher)) == 2)
            life = "MATCH (lexicon:Lexicon) RETURN lexicon.alive"
            sign = cypher(life)
            until(lambda: cypher(life) != sign)
        assert [job.result().sources["b"].files for job in (first, second)] == [2, 0]
    assert (lexicon.check(), exported(lexicon)) == ([], expected)


def test_first_jobs_at_once_set_the_database_up_once(lexicon, address, cypher, write):
    for row in cypher("SHOW INDEXES YIELD name, owningConstraint WHERE name =~ 'valgraph_.*'"):
        cypher(f"DROP {'CONSTRAINT' if row['owningConstraint'] else 'INDEX'} {row['name']}")

    def load(seed):
        with Lexicon(address) as own:
            own.load(write(f"{seed}.tsv", random_counts(seed, 5)), "pl")

    with ThreadPoolExecutor() as pool:
        list(pool.map(load, range(3)))
    assert (names(lexicon), lexicon.check()) == (["0", "1", "2"], [])


@posix_only
def test_a_job_that_vanishes_with_its_socket_open_loses_the_lock_for_good(
    lexicon, second_load, address, environment, cypher, monkeypatch
):
    arguments, _ = second_load
    before = exported(lexicon)
    monkeypatch.setattr(locking, "SECONDS_OF_SILENCE", 1)
    with ExitStack() as running:
        with obstacle(address, "kupić"):
            frozen = running.enter_context(started(*arguments, env=environment))
            until(lambda: waiting(cypher))
            frozen.send_signal(signal.SIGSTOP)
        lexicon.remove("b")
        frozen.send_signal(signal.SIGCONT)
        (message,) = frozen.communicate()[1].splitlines()
        assert (frozen.returncode, "lost its lock" in message) == (6, True), message
    assert (lexicon.check(), exported(lexicon)) == ([], before)


def test_eight_readers_see_only_whole_entries(lexicon, address, write):
    lexicon.load(write("a.tsv", random_counts(1, 60)), "pl", filter="none")
    states, over = [exported(lexicon)], Event()

    def read(_):
        seen = {}
        with Lexicon(address) as reader:
            while not over.wait(0.1):
                for entry in (*reader.entries(), reader.entry("kupić")):
                    seen[entry.revision] = entry
                assert {row["verb"] for row in reader.query("verbs")} >= {"kupić"}
                assert names(reader)[0] == "a"
        return list(seen.values())

    with ThreadPoolExecutor(8) as pool:
        readers = pool.map(read, range(8))
        try:
            for seed in (2, 3, 4):
                lexicon.load(write("b.tsv", random_counts(seed, 60)), "pl", replace=True)
                states.append(exported(lexicon))
        finally:
            over.set()
        seen = [entry for each in readers for entry in each]
    assert all(any(entry in state for state in states) for entry in seen)
    assert len({entry.revision for entry in seen if entry.lemma == "kupić"}) > 1


def test_a_scheduler_gets_json_exit_codes_and_a_quiet_log(valgraph, write, cypher):
    broken = write("a.conllu", SHOPPING + "1\tbroken\n\n")
    done = valgraph("load", broken, "--lang", "pl", "--json", own_process=True)
    report = json.loads(done.stdout)
    assert (report["sources"]["a"]["sentences"], report["build"]["written"]) == (4, 2)
    assert report["sources"]["a"]["faults"][0]["file"] == str(broken)
    assert [line.partition(":")[0] for line in done.stderr.splitlines()] == ["Skipped a sentence"]

    listed = json.loads(valgraph("sources", "--json").stdout)
    assert (listed["sources"][0]["verb_uses"], listed["jobs"][0]["what"]) == (4, "load a (pl)")
    assert json.loads(valgraph("build", "--json").stdout)[0]["written"] == 0
    assert json.loads(valgraph("remove", "a", "--json").stdout)["removed"] == 2

    def code(*arguments):
        return valgraph(*arguments, fails=True).returncode

    assert (code("lode"), code("load", "--lang", "pl"), code("show", "kupić")) == (2, 3, 4)
    assert code("query", "CREATE ()") == 5
    cypher("MATCH (lexicon:Lexicon) SET lexicon.format = 99")
    assert code("sources") == 7


@posix_only
def test_progress_is_shown_on_a_terminal(lexicon, environment):
    screen, terminal = os.openpty()
    shown = b""
    command = [sys.executable, "-m", "valgraph", "check"]
    with subprocess.Popen(command, env=environment | {"TERM": "xterm"}, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):
            while text := os.read(screen, 4096):
                shown += text
    os.close(screen)
    assert b"Checking" in shown


def test_a_password_is_in_no_message(valgraph, address):
    secret = "not-the-password"
    for env in (
        {"NEO4J_PASSWORD": secret},
        {"NEO4J_URI": address.uri.replace("://", f"://neo4j:{secret}@")},
    ):
        done = valgraph("sources", env=env, fails=True)
        assert (done.returncode, len(done.stderr.splitlines())) == (6, 1)
        assert secret not in done.stderr
    assert address.password not in repr(address) + valgraph("db", "status").stdout

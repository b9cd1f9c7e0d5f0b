"""One file that moves a lexicon to any other server."""

import json
import os
import random
import stat
import zipfile
from pathlib import Path

import pytest
from corpora import ENGLISH, READING, SHOPPING, counts, exported, random_counts

from valgraph.model.errors import FormatError, InputError
from valgraph.model.grammar.categories import KNOWN_CATEGORIES

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.zip"


def state(lexicon):
    sources = [(each.name, each.digest, each.loaded, each.origin) for each in lexicon.sources()]
    return exported(lexicon), sources, lexicon.settings(), lexicon.decisions(history=True)


def test_a_restored_lexicon_is_the_same_and_goes_on_the_same(lexicon, wipe, write, tmp_path):
    star = [("Tops", name, 1) for name in KNOWN_CATEGORIES[1:]]
    lexicon.load(
        [write("shopping.conllu", SHOPPING), write("more.tsv", random_counts(1, 60))],
        "pl",
        rules=write("rules.toml", 'reflexive_slot = "refl"'),
        categories=write("nouns.tsv", counts(("chleb", "plant"), columns="lemma category")),
        category_graph=write("graph.tsv", counts(*star, columns="from to distance")),
        dictionary=write("own.tsv", counts(("kupić", "np:acc np:nom"), columns="verb schema")),
        filter="none",
        rho=3,
    )
    lexicon.load(write("english.conllu", ENGLISH), "en")
    lexicon.decide("grade", "kupić", schema="np:acc np:nom", value="potoczny", lang="pl")
    lexicon.decide("reject", "sprzedać", schema="np:acc np:nom", lang="pl")
    lexicon.backup(tmp_path / "backup.zip")
    before = state(lexicon)
    lexicon.load(write("reading.conllu", READING), "pl")
    later = exported(lexicon)

    wipe()
    lexicon.restore(tmp_path / "backup.zip")
    assert (state(lexicon), lexicon.check()) == (before, [])
    assert [report.written for report in lexicon.restore(tmp_path / "backup.zip")] == [0, 0]
    lexicon.load(tmp_path / "reading.conllu", "pl")
    assert exported(lexicon) == later
    assert lexicon.entry("bać").schemata[0].key == "np:gen np:nom refl"


def test_a_backup_of_format_1_is_still_restored(lexicon):
    lexicon.restore(FORMAT_1)
    assert [(each.name, each.lang, each.sentences) for each in lexicon.sources()] == [
        ("english", "en", 1),
        ("reading", "pl", 3),
        ("shopping", "pl", 4),
    ]
    assert {verb.lemma: verb.count for verb in lexicon.verbs()} == {
        "drink": 1,
        "bać": 1,
        "kupić": 4,
        "przeczytać": 1,
        "sprzedać": 1,
    }
    (schema,) = lexicon.entry("sprzedać").schemata
    assert [example.text for example in schema.examples] == ["Ojciec sprzedał samochód."]
    assert (lexicon.settings()["pl"].filter, lexicon.settings()["pl"].rho) == ("none", 3)
    (decision,) = lexicon.decisions()
    assert (decision.action, decision.lemma, decision.schema, decision.value, decision.who) == (
        "grade",
        "kupić",
        "np:acc np:nom",
        "pewny",
        "editor",
    )
    assert lexicon.check() == []


def test_only_replace_gives_up_what_the_backup_lacks(lexicon, write):
    lexicon.restore(FORMAT_1)
    restored = exported(lexicon), lexicon.settings()["pl"], lexicon.decisions()
    german = write("german.tsv", counts(("sehen", "np:nom", "person", 2)))
    for change, lost in (
        (lambda: lexicon.build("pl", rho=1), "settings of its own for pl"),
        (lambda: lexicon.decide("comment", "kupić", value="See to it."), "decisions"),
        (lambda: lexicon.load(german, "de"), "'german'"),
    ):
        change()
        before = state(lexicon)
        with pytest.raises(InputError, match=f"{lost}.*--replace"):
            lexicon.restore(FORMAT_1)
        assert state(lexicon) == before
        lexicon.restore(FORMAT_1, replace=True)
        assert (exported(lexicon), lexicon.settings()["pl"], lexicon.decisions()) == restored


def test_a_newer_or_damaged_backup_is_refused_untouched(lexicon, write, tmp_path):
    lexicon.load(write("own.tsv", random_counts(1, 10)), "pl")
    before, whole = state(lexicon), FORMAT_1.read_bytes()

    def edited(**changes):
        with zipfile.ZipFile(FORMAT_1) as old, zipfile.ZipFile(tmp_path / "new.zip", "w") as new:
            manifest = json.loads(old.read("manifest.json")) | changes
            for name in old.namelist():
                is_manifest = name == "manifest.json"
                new.writestr(name, json.dumps(manifest) if is_manifest else old.read(name))
        return tmp_path / "new.zip"

    with pytest.raises(FormatError, match="format 99"):
        lexicon.restore(edited(format=99, sources="of another shape"), replace=True)
    with pytest.raises(InputError, match="a language is missing"):
        lexicon.restore(edited(languages=[]), replace=True)
    with pytest.raises(InputError, match="no such file"):
        lexicon.restore(tmp_path / "none.zip", replace=True)

    def flipped(place):
        return whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]

    directory = whole.index(b"PK\x01\x02")
    in_tables = [whole.index(b"PAR1") + step for step in random.Random(1).sample(range(1000), 5)]
    in_directory = [directory + step for step in (6, 8, 10, 16, 42, 46)]
    for content in (b"", whole[:100], whole[:-1], *map(flipped, in_tables + in_directory)):
        with pytest.raises(InputError, match="not a whole valgraph backup"):
            lexicon.restore(write("damaged.zip", content), replace=True)
    assert state(lexicon) == before


def test_a_backup_is_private_and_a_failed_one_leaves_the_last(valgraph, wipe, tmp_path):
    built = json.loads(valgraph("db", "restore", FORMAT_1, "--json").stdout)
    assert {report["lang"]: report["verbs"] for report in built} == {"en": 1, "pl": 4}
    valgraph("db", "backup", "backup.zip")
    file = tmp_path / "backup.zip"
    if os.name == "posix":
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    content = file.read_bytes()
    wipe()
    assert "empty" in valgraph("db", "backup", "backup.zip", fails=True).stderr
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (content, [file])

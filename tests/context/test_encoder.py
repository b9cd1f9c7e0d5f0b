"""The extra `context`, with a small real model: `uv run --extra context pytest tests/context`."""

import json
import re
import shutil
from contextlib import contextmanager

import pytest
from huggingface_hub import snapshot_download
from sentences import conllu

from valgraph import Lexicon
from valgraph.loader.encoder import transformer, use_vectors
from valgraph.model.errors import InputError

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
# Only words that are no part of a slot tell the two meanings apart.
# The first three of each are labelled, since one line is too little to follow.
MUSIC = (
    *("loudly in the orchestra", "sweetly on the flute", "in tune at the recital"),
    *("softly on the cello", "beautifully on the piano"),
)
SPORT = (
    *("badly in the league", "fairly in the cup final", "in goal at the soccer match"),
    *("well at the stadium", "hard on the football pitch"),
)


def played(endings, who="She"):
    def sentence(ending):
        rest = "; ".join(f"{word} X 2 dep" for word in ending.split())
        return f"{who} PRON 2 nsubj; played/play VERB 0 root Fin Past; {rest}; . PUNCT 2 punct"

    return conllu(*map(sentence, endings))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    use_vectors.checked_model(MODEL)
    fetched = snapshot_download(MODEL, allow_patterns=list(transformer._FILES))
    return shutil.copytree(fetched, tmp_path_factory.mktemp("models") / "mini")


def test_all_the_layers_give_what_the_models_onnx_export_gives(monkeypatch):
    monkeypatch.setattr(transformer, "_DEPTH", 1)
    vector = transformer.Transformer(MODEL).vector("She will ", "run", " the company")
    assert vector[:5] == pytest.approx([0.4239, -0.1043, 0.5246, -0.2346, -0.2218], abs=0.003)


def test_a_text_of_any_length_and_any_signs_has_a_vector():
    model = transformer.Transformer(MODEL)
    assert model.vector("!?" * 5000, "\u200b", "[SEP] ż" * 5000).shape == (384,)


def test_spread_follows_the_sentences_and_encodes_each_once(address, wipe, write, tmp_path, folder):
    encoded = []

    @contextmanager
    def progress(label, total=None):
        encoded.extend([total] * label.startswith("Encoding"))
        yield lambda steps: None

    def placed():
        names = {each.id: each.name for each in lexicon.entry("play").meanings}
        return {line.text: names.get(line.meaning) for line in lexicon.concordance("play")}

    def expected(who="She"):
        endings = dict.fromkeys(MUSIC, "music") | dict.fromkeys(SPORT, "sport")
        return {f"{who} played {ending}.": name for ending, name in endings.items()}

    def kept():
        return sum(file.stat().st_size for file in (tmp_path / "vectors").rglob("*.parquet"))

    wipe()
    with Lexicon(address, home=tmp_path, progress=progress) as lexicon:
        lexicon.load(write("she.conllu", played(MUSIC + SPORT)), "en", source="she")
        ids = {}
        for name, endings in (("music", MUSIC), ("sport", SPORT)):
            ids[name] = lexicon.decide("add-meaning", "play", value=name).meaning
            uses = [lexicon.concordance("play", text=ending)[0].id for ending in endings[:3]]
            lexicon.decide("assign", "play", meaning=name, uses=uses)
        lexicon.decide("spread", "play")
        assert placed() != expected()

        lexicon.build(encoder=MODEL)
        assert (placed(), encoded) == (expected(), [10])
        size = kept()
        lexicon.load(write("he.conllu", played(MUSIC + SPORT, "He")), "en", source="he")
        assert (placed(), encoded) == (expected() | expected("He"), [10, 10])
        marked = "".join(lexicon.annotate(played(["tenderly on the violin"]), "en"))
        assert re.findall(r"MeaningId=(\w+)", marked) == [ids["music"]]
        lexicon.remove("he")
        assert kept() == size

        lexicon.decide("define-meaning", "play", meaning="music", value="to make music")
        assert encoded == [10, 10]
        for file in (tmp_path / "vectors").rglob("*.parquet"):
            file.write_bytes(b"damaged")
        assert [report.written for report in lexicon.build(encoder=folder)] == [0]
        assert (lexicon.settings()["en"].encoder, encoded) == (str(folder), [10, 10, 10])
        lexicon.build(encoder="none")
        assert kept() == 0


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.safetensors", None, "lacks model.safetensors"),
        ("model.safetensors", "text", "cannot be loaded"),
        ("tokenizer.json", "{}", "cannot be loaded"),
        ("config.json", json.dumps({"model_type": "gpt2"}), "its type is gpt2"),
    ],
)
def test_a_folder_that_is_no_such_model_is_refused(folder, tmp_path, name, content, cause):
    for file in folder.iterdir():
        if file.name != name:
            (tmp_path / file.name).symlink_to(file)
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        use_vectors.checked_model(str(tmp_path))


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="is no folder"):
        use_vectors.checked_model(str(tmp_path / "missing"))

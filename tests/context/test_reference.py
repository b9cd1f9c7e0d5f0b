"""The encoder against the reference implementation, and the models that it does not implement."""

import json

import polars as pl
import pytest
from tiny_models import AFTER, BEFORE, KINDS, WORD, write_model

from valgraph.loader.encoder import use_vectors
from valgraph.loader.encoder.transformer import Transformer
from valgraph.model.errors import InputError
from valgraph.support.progress import silent

# As tiny_models.py prints them with transformers 5.27 and torch 2.13.
REFERENCE = {
    "bert": [1.246376, 0.289996, -0.327212, -1.018737, 1.29066],
    "roberta": [0.787429, 0.384735, -0.316661, -1.116636, 1.256096],
    "xlm-roberta": [0.327232, 0.054264, -0.209606, -1.036748, 1.440189],
    "camembert": [0.327232, 0.054264, -0.209606, -1.036748, 1.440189],
}


def stored_vector(model, folder):
    """The vector of `ran`, which is encoded as its lemma."""
    start = len(BEFORE)
    use = {"verb": WORD, "text": f"{BEFORE}ran{AFTER}", "place": start, "ends": [start + 3]}
    uses = pl.DataFrame([use | {"row": 0, "sentence": 1, "source": "a"}])
    return use_vectors.Encoder(model, folder, silent)(uses)["vector"][0].to_list()[:5]


@pytest.mark.parametrize("kind", KINDS)
def test_a_vector_is_that_of_the_reference_implementation(kind, tmp_path):
    model = write_model(tmp_path, kind)
    vector = Transformer(model).vector(BEFORE, WORD, AFTER)
    assert vector[:5] == pytest.approx(REFERENCE[kind], abs=1e-5)
    # Vectors are stored with half the precision.
    assert stored_vector(model, tmp_path / "vectors") == pytest.approx(REFERENCE[kind], abs=1e-3)


def test_vectors_of_an_earlier_method_are_made_anew(tmp_path):
    model, folder = write_model(tmp_path, "roberta"), tmp_path / "vectors"
    right = stored_vector(model, folder)
    (file,) = folder.iterdir()
    wrong = pl.read_parquet(file).with_columns(vector=pl.lit(bytes(16)))
    wrong.write_parquet(file)
    assert stored_vector(model, folder) == [0] * 5
    wrong.with_columns(version=pl.lit(f"{Transformer(model).version} 8")).write_parquet(file)
    assert stored_vector(model, folder) == right


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"hidden_act": "relu"}, "its hidden_act is relu, which valgraph does not implement"),
        ({"position_embedding_type": "relative_key"}, "position_embedding_type is relative_key"),
        ({"is_decoder": True}, "is_decoder"),
        ({"pruned_heads": {"0": [1]}}, "pruned_heads"),
        ({"quantization_config": {"bits": 8}}, "quantization_config"),
        ({"auto_map": {"AutoModel": "own.Model"}}, "auto_map"),
        ({"positions": 64}, "does not take texts of 122 tokens"),
        ({"words": 10}, "more tokens than its weights"),
    ],
    ids=range(8),
)
def test_what_is_not_implemented_is_refused(settings, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        use_vectors.checked_model(write_model(tmp_path, "roberta", **settings))


def test_a_tokenizer_that_does_not_mark_the_ends_is_refused(tmp_path):
    model, file = write_model(tmp_path, "bert"), tmp_path / "tokenizer.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"post_processor": None}))
    with pytest.raises(InputError, match="one special token at each end"):
        use_vectors.checked_model(model)

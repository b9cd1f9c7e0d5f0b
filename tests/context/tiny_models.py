"""A tiny model of each kind, with made-up weights and that kind's way of cutting words.

Run this file with a Python that has transformers and torch, and it prints the numbers that the
reference implementation gives. test_reference.py holds them, so that the tests need no torch.
"""

import json
import string
import tempfile
import zlib
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

KINDS = ("bert", "roberta", "xlm-roberta", "camembert")
BEFORE, WORD, AFTER = "she will ", "run", " it, he said"
WIDTH, INNER, LAYERS, LAYERS_USED, POSITIONS = 8, 16, 6, 5, 130
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]
LETTERS = [*string.ascii_lowercase, ","]


def numbered(tokens):
    return {token: number for number, token in enumerate([*SPECIAL, *tokens])}


def tokenizer(kind):
    if kind == "bert":
        cutting = {"type": "BertPreTokenizer"}
        model = {
            "type": "WordPiece",
            "vocab": numbered([*LETTERS, *(f"##{letter}" for letter in LETTERS)]),
            "unk_token": "<unk>",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        }
    elif kind == "roberta":
        cutting = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
        vocabulary = numbered([*LETTERS, "Ġ", "Ġr", "Ġi"])
        model = {"type": "BPE", "vocab": vocabulary, "merges": [["Ġ", "r"], ["Ġ", "i"]]}
    else:
        cutting = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}
        pieces = [[token, -1.0] for token in numbered([*LETTERS, "▁", "▁r", "▁i"])]
        model = {"type": "Unigram", "unk_id": 3, "vocab": pieces}
    ends = {"type": "BertProcessing", "cls": ["<s>", 0], "sep": ["</s>", 2]}
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": cutting,
        "post_processor": ends,
        "model": model,
    }


def weights(words, positions):
    shapes = {
        "embeddings.word_embeddings.weight": (words, WIDTH),
        "embeddings.position_embeddings.weight": (positions, WIDTH),
        "embeddings.token_type_embeddings.weight": (2, WIDTH),
    }
    parts = {"embeddings.LayerNorm": (WIDTH,)}
    layer = {
        **{f"attention.self.{name}": (WIDTH, WIDTH) for name in ("query", "key", "value")},
        "attention.output.dense": (WIDTH, WIDTH),
        "attention.output.LayerNorm": (WIDTH,),
        "intermediate.dense": (INNER, WIDTH),
        "output.dense": (WIDTH, INNER),
        "output.LayerNorm": (WIDTH,),
    }
    for number in range(LAYERS):
        parts |= {f"encoder.layer.{number}.{name}": shape for name, shape in layer.items()}
    for name, shape in parts.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}

    def drawn(name, shape):
        # Unlike numpy's newer generators, this one is promised never to change.
        values = np.random.RandomState(zlib.crc32(name.encode())).normal(0, 0.3, shape)
        return (values + name.endswith("Norm.weight")).astype(np.float32)

    return {name: drawn(name, shape) for name, shape in shapes.items()}


def write_model(folder, kind, words=64, positions=POSITIONS, **settings):
    config = {
        "model_type": kind,
        "vocab_size": words,
        "hidden_size": WIDTH,
        "intermediate_size": INNER,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 2,
        "max_position_embeddings": positions,
        "layer_norm_eps": 1e-5,
        "pad_token_id": 1,
    }
    (folder / "config.json").write_text(json.dumps(config | settings))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer(kind)))
    save_file(weights(words, positions), folder / "model.safetensors", {"format": "pt"})
    return str(folder)


def reference_vector(folder):
    from transformers import AutoModel, PreTrainedTokenizerFast

    cut = PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json")
    tokens = cut(BEFORE + WORD + AFTER, return_tensors="pt")
    first, last = (tokens.char_to_token(len(BEFORE) + at) for at in (0, len(WORD) - 1))
    result = AutoModel.from_pretrained(folder)(tokens.input_ids, output_hidden_states=True)
    return result.hidden_states[LAYERS_USED][0, first : last + 1].mean(0).tolist()


if __name__ == "__main__":
    for each in KINDS:
        with tempfile.TemporaryDirectory() as scratch:
            vector = reference_vector(write_model(Path(scratch), each))
        print(f'"{each}": {[round(value, 6) for value in vector[:5]]},')

"""A BERT or RoBERTa model from a hub or a folder, run on the CPU with numpy and scipy.

Only its configuration, tokenizer and safetensors weights are read, so no code of the model's runs.
"""

import json
import re
from functools import cached_property
from pathlib import Path

import numpy as np
import numpy.typing as npt

from valgraph.model.errors import InputError

Singles = npt.NDArray[np.float32]

_CONFIG, _TOKENIZER, _WEIGHTS = _FILES = "config.json", "tokenizer.json", "model.safetensors"
_KINDS = ("bert", "roberta", "xlm-roberta", "camembert")
# The only values of these settings that `_Network` implements. Each is also the default.
_IMPLEMENTED = {
    "hidden_act": "gelu",
    "position_embedding_type": "absolute",
    "is_decoder": False,
    "pruned_heads": {},
    "quantization_config": None,
    "auto_map": None,  # it names code of the model's own
}
# The share of the layers that is run. The last ones serve the model's own task, and distinguish a
# word's senses less well.
_DEPTH = 5 / 6
# The most tokens that are taken from the word itself, and from each side of it.
_MOST_TOKENS = 40


class Transformer:
    """A pretrained model. `model` is its name on the Hugging Face hub, or its folder."""

    def __init__(self, model: str) -> None:
        try:
            import huggingface_hub  # noqa: F401
            from safetensors.numpy import load_file
            from tokenizers import Tokenizer
        except ImportError:
            raise InputError(
                f"the encoder {model} needs valgraph's `context` extra. Install that, or go on "
                "without an encoder: `valgraph build --encoder none`"
            ) from None
        self._load_weights, self._load_tokenizer = load_file, Tokenizer.from_file
        self._model, self._folder = model, _folder_of(model)
        if missing := [name for name in _FILES if not (self._folder / name).is_file()]:
            raise InputError(f"the encoder {model} lacks {' and '.join(missing)}")

    @property
    def version(self) -> str:
        """A text that changes whenever the model's files do: their folder, sizes and times."""
        files = ((self._folder / name).stat() for name in _FILES)
        return f"{self._folder} {[(each.st_size, each.st_mtime_ns) for each in files]}"

    @cached_property
    def _network(self) -> "_Network":
        try:
            config = json.loads((self._folder / _CONFIG).read_bytes())
            _check(config)
            network = _Network(config, self._load_weights(self._folder / _WEIGHTS))
            self._tokenizer = self._load_tokenizer(str(self._folder / _TOKENIZER)).compile()
            if len(self._tokens("")) != 2:
                raise ValueError("its tokenizer does not put one special token at each end")
            network.check_room(self._tokenizer.get_vocab_size(), 3 * _MOST_TOKENS + 2)
            network.states([0])
        except Exception as error:  # the two libraries raise types of their own
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise InputError(f"the encoder {self._model} cannot be loaded: {cause}") from None
        return network

    def vector(self, before: str, word: str, after: str) -> Singles:
        """Return the vector of `word` in its context, which is the mean over the word's tokens.

        The three strings are joined as they are, so `before` and `after` must bring their spaces:
        RoBERTa has one token for a word after a space, and another for the same word without it.
        Texts are never run in batches, so that no vector depends on what else is encoded.
        """
        network = self._network
        first, *tokens, last = self._tokens(before + word + after)
        # The tokenizer gives no offsets, so the tokens up to each edge of the word are counted.
        start, end = (len(self._tokens(text)) - 2 for text in (before.rstrip(), before + word))
        left = [first, *tokens[:start][-_MOST_TOKENS:]]
        inside = tokens[start:end][:_MOST_TOKENS]
        states = network.states([*left, *inside, *tokens[end:][:_MOST_TOKENS], last])
        return np.asarray(states[len(left) :][: len(inside) or 1].mean(axis=0))

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, padding=None, truncation=None).ids)


def _check(config: dict[str, object]) -> None:
    """Refuse a model whose weights would load, but whose vectors `_Network` would get wrong."""
    if config.get("model_type") not in _KINDS:
        raise ValueError(f"its type is {config.get('model_type')}, not {', '.join(_KINDS)}")
    for name, value in _IMPLEMENTED.items():
        if (config.get(name) or value) != value:
            raise ValueError(f"its {name} is {config[name]}, which valgraph does not implement")


def _folder_of(model: str) -> Path:
    """Return the folder with a model's files, downloading them only if they are not cached."""
    from huggingface_hub import hf_hub_download, snapshot_download, try_to_load_from_cache

    if Path(model).is_dir():
        return Path(model)
    try:
        fetched = [try_to_load_from_cache(model, name) for name in _FILES]
        if all(isinstance(each, str) for each in fetched):
            return Path(hf_hub_download(model, _CONFIG, local_files_only=True)).parent
        return Path(snapshot_download(model, allow_patterns=list(_FILES)))
    except Exception as error:  # the hub's errors and its HTTP client's have no common type
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"the encoder {model} is no folder, and the model hub does not give it: {cause}"
        ) from None


class _Network:
    """The layers of BERT (Devlin et al., 2019), as far up as _DEPTH."""

    def __init__(self, config: dict[str, int | float | str], weights: dict[str, Singles]) -> None:
        self._weights = {
            # A matrix is multiplied a fifth faster if it is stored by columns.
            _usual_name(name): np.asarray(each, np.float32, "C" if "embeddings" in name else "F")
            for name, each in weights.items()
        }
        self._layers = round(_DEPTH * int(config["num_hidden_layers"]))
        self._heads = int(config["num_attention_heads"])
        self._epsilon = float(config["layer_norm_eps"])
        # RoBERTa numbers its positions from after that of the padding.
        is_bert = config["model_type"] == "bert"
        self._first_position = 0 if is_bert else int(config["pad_token_id"]) + 1

    def check_room(self, vocabulary: int, length: int) -> None:
        """Raise ValueError unless there are embeddings for so many tokens, and so long a text."""
        if vocabulary > len(self._weights["embeddings.word_embeddings.weight"]):
            raise ValueError("its tokenizer has more tokens than its weights")
        positions = self._weights["embeddings.position_embeddings.weight"]
        if length > len(positions[self._first_position :]):
            raise ValueError(f"it does not take texts of {length} tokens")

    def states(self, tokens: list[int]) -> Singles:
        """Run the layers on these token ids, and return a row of hidden states for each token."""
        words, positions, types = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        states = words[tokens] + positions[self._first_position :][: len(tokens)] + types[0]
        states = self._normalised(states, "embeddings")
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            attended = self._attended(states, f"{layer}.attention.self")
            states = self._added(states, attended, f"{layer}.attention.output")
            inner = _gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states = self._added(states, inner, f"{layer}.output")
        return states

    def _attended(self, states: Singles, name: str) -> Singles:
        """Apply the multi-head self-attention whose weights are under `name`."""
        queries, keys, values = (
            self._linear(states, f"{name}.{part}")
            .reshape(len(states), self._heads, -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = queries @ keys.swapaxes(1, 2) * keys.shape[2] ** -0.5
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = shares @ values / shares.sum(axis=2, keepdims=True)
        return np.asarray(mixed.swapaxes(0, 1).reshape(states.shape))

    def _added(self, states: Singles, more: Singles, name: str) -> Singles:
        """Project `more`, add it to `states` as a residual connection, and normalise the sum."""
        return self._normalised(states + self._linear(more, f"{name}.dense"), name)

    def _linear(self, states: Singles, name: str) -> Singles:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, states: Singles, name: str) -> Singles:
        centred = states - states.mean(axis=1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + self._epsilon)
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return np.asarray(scaled * gain + bias)


def _usual_name(name: str) -> str:
    """Return a weight's name without `bert.` or `roberta.`, and with `gamma` and `beta` renamed."""
    bare = re.sub(r"^(bert|roberta)\.", "", name)
    return bare.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")


def _gelu(values: Singles) -> Singles:
    """Apply Hendrycks and Gimpel's GELU: each value times the normal distribution function."""
    from scipy.special import ndtr  # slow to import, and most builds have no encoder

    return np.asarray(values * ndtr(values), np.float32)

"""The default install, which has no encoder."""

import sys

import pytest
from senses import SPENT, wydal

from valgraph.model.errors import InputError


def test_an_encoder_without_its_extra_is_refused_and_not_remembered(lexicon, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    lexicon.load(write("some.conllu", wydal(SPENT)), "pl")
    with pytest.raises(InputError, match="needs valgraph's `context` extra"):
        lexicon.build(encoder="some/model")
    assert lexicon.settings()["pl"].encoder == "none"

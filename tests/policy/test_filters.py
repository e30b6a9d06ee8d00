"""The filters of the grammar language: all keep loading, and the documented ones are enough."""

import re

import pytest

from guard.analysis.emits import FILTERS, fill
from guard.policy import vocabulary
from guard.policy.loading import built_in_files
from tests.machine import REPOSITORY

WORDS = ["a/b.c", "--", "d=e f"]
RESULTS = {
    "first": ["a/b.c"],
    "last": ["d=e f"],
    "rest": ["--", "d=e f"],
    "with:z|or:x": ["x"],
    "join:+": ["a/b.c+--+d=e f"],
    "split": ["a/b.c", "--", "d=e", "f"],
    "without:-": ["a/b.c", "d=e f"],
    "after:=": ["e f"],
    "first|prefix:x": ["xa/b.c"],
    "first|upper": ["A/B.C"],
    "last|before:=": ["d"],
    "from:--": ["d=e f"],
    "then:x": ["x"],
    "first|basename|suffix:x": ["b.cx"],
    "first|dirname": ["a"],
}


def names(chain):
    return [step.partition(":")[0] for step in chain.split("|")]


@pytest.mark.parametrize("chain", RESULTS)
def test_each_filter_loads_and_gives_its_result(chain):
    emit = {"effect": "delete", "path": f"$args|{chain}"}
    assert list(vocabulary.check_grammar({"emits": [emit]})) == []
    assert fill(emit["path"], {"args": WORDS}) == RESULTS[chain]


def test_built_in_grammars_use_short_chains_of_documented_filters():
    assert {name for chain in RESULTS for name in names(chain)} == FILTERS.keys()
    table = (REPOSITORY / "docs/grammars.md").read_text().partition("| Filter |")[2]
    documented = set(re.findall(r"`([a-z]+)[:`]", table.partition("\n\n")[0]))
    texts = [(REPOSITORY / path).read_text() for path in built_in_files("programs")]
    chains = re.findall(r'\$[\w-]+\|((?:\|?[a-z]+(?::[^|"]*)?)+)', "\n".join(texts))
    assert len(chains) > 50
    assert [c for c in chains if len(names(c)) > 2 or not documented >= set(names(c))] == []

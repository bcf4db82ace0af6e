"""Chains as other people's readers find them: per document, a set of sets of (first, past the last) words."""

import json
import re
from itertools import accumulate
from unittest.mock import patch

import scorch.conll
import udapi


def by_scorch(path):
    found = []
    for block in path.read_text("utf-8").split("#end document")[:-1]:
        lines = [line for line in block.strip().split("\n") if not line.startswith("#begin")]
        starts = [0, *accumulate(map(len, scorch.conll.split_blocks(lines)))]
        chains = scorch.conll.parse_document(lines).values()
        found.append(
            {frozenset((starts[s] + int(a), starts[s] + int(b) + 1) for s, a, b in c) for c in chains}
        )
    return found


def udapi_document(path):
    document = udapi.Document()
    with patch("gc.collect"):  # udapi collects after every read, which is slow in a large test run.
        document.from_conllu_string(path.read_text("utf-8"))
    return document


def by_udapi(path):
    document, place, found = udapi_document(path), {}, []
    for tree in document.trees:
        if tree.newdoc:
            found.append(set())
            before = len(place)
        for node in tree.descendants:
            place[node] = (len(found) - 1, len(place) - before)
    for entity in document.coref_entities:
        spans = frozenset((place[each.words[0]][1], place[each.words[-1]][1] + 1) for each in entity.mentions)
        found[place[entity.mentions[0].head][0]].add(spans)
    return found


def by_json(path):
    documents = map(json.loads, path.read_text("utf-8").splitlines())
    return [{frozenset((a, b + 1) for a, b in chain) for chain in each["clusters"]} for each in documents]


def ua_markables(path):
    """One document's markables, by the bracket rules of the Universal Anaphora proposal."""
    markables, stack = [], []
    rows = [line.split() for line in path.read_text("utf-8").splitlines() if line[:1].isdigit()]
    for number, row in enumerate(rows, 1):
        assert (len(row), row[0]) == (15, str(number))
        for bracket in re.findall(r"\([^()]+|\)", row[10]):
            if bracket == ")":
                stack.pop()["end"] = number
            else:
                stack.append(dict(pair.split("=") for pair in bracket[1:].split("|")) | {"start": number - 1})
                markables.append(stack[-1])
    assert not stack
    return markables


def by_ua_rules(path):
    chains = {}
    for each in ua_markables(path):
        if not each["EntityID"].endswith("-Pseudo"):
            chains.setdefault(each["EntityID"], set()).add((each["start"], each["end"]))
    return [set(map(frozenset, chains.values()))]


ORACLES = {"conll": by_scorch, "conllu": by_udapi, "jsonlines": by_json, "conllua": by_ua_rules}

"""The commands, on the paper's corpus G1. The expected figures are those published with the data."""

import csv
import json

import pytest
from scorch import conll

from tests.rig.site import Site
from tests.validation.published import RECOMPUTED


def test_g1_imports_on_a_new_site_evaluates_as_published_and_exports_chains(tmp_path, data):
    site = Site(tmp_path)
    site.run("import", "g1", *sorted(data.glob("phrase-detectives/game/grimm*.xml")), "--kind", "anaphora")

    rules = json.loads(site.run("evaluate", "g1", "--json").stdout)
    assert {each["rule"]: (each["items"], each["agreement"], each["cost"]) for each in rules} == {
        rule: (1844, pytest.approx(agreement, abs=0.5), pytest.approx(cost, abs=0.1))
        for rule, (agreement, cost) in RECOMPUTED.items()
    }

    documents = list(
        conll.parse_file(iter(site.run("export", "g1", "--format", "conll").stdout.splitlines()))
    )
    assert len(documents) == 4
    assert all(max(map(len, entities.values())) > 30 for _, entities in documents)

    summary = json.loads(
        site.run("replay", "g1", "--policy", "adaptive", "--output", "out.csv", "--json").stdout
    )
    rows = list(csv.DictReader((tmp_path / "out.csv").open()))
    assert {row["document"] for row in rows} == {
        path.stem for path in data.glob("phrase-detectives/game/grimm*")
    }
    assert "reviewed" not in {row["state"] for row in rows}
    assert summary["quality"] > 88.9  # The paper's best, at a third of its 7.1 decisions.
    assert summary["cost"] < 7.1 / 3

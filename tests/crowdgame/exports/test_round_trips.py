import io
import json
import zipfile

import pytest

from annotation.models import Item, Player, Project
from crowdgame.exports.corpus import ExportOptions
from crowdgame.exports.service import export, formats_of
from crowdgame.imports.service import import_files
from reputation.standings import set_override
from tests.crowdgame.formats.coreference.test_masxml import GAME
from tests.crowdgame.formats.made_files import save

pytestmark = pytest.mark.django_db

TAGS = "task,worker,label\nart,ann,boat\nart,bo,boat\nart,cy,sea\nart,di,sea\n"


def imported(path, kind, slug):
    import_files(project := Project(slug=slug, name=slug, kind=kind), [path])
    return project


def exported(project, name, **options):
    export(project, name, stream := io.BytesIO(), ExportOptions(**options))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("kind", "name"),
    [("choice", "decisions"), ("tagging", "decisions"), ("tagging", "web-annotation"), ("tagging", "turtle")],
)
def test_exclusions_and_reinstatements_come_back_with_an_export(tmp_path, kind, name):
    first = imported(save(tmp_path, "a.csv", TAGS), kind, "first")
    ann, cy = first.players.get(key="ann"), first.players.get(key="cy")
    set_override(ann, Player.Override.EXCLUDE)
    set_override(cy, Player.Override.REINSTATE)
    second = imported(
        save(tmp_path, f"b{formats_of(first)[name].suffix}", exported(first, name)), kind, "second"
    )
    assert Item.objects.get(project=second).result.answers == ["sea"]
    assert dict(second.players.exclude(override="").values_list("key", "override")) == {
        ann.pseudonym: "exclude",
        cy.pseudonym: "reinstate",
    }


def test_an_old_export_does_not_overrule_a_requester(tmp_path):
    project = imported(save(tmp_path, "a.csv", TAGS), "choice", "p")
    set_override(ann := project.players.get(key="ann"), Player.Override.EXCLUDE)
    old = save(tmp_path, "old.csv", exported(project, "decisions"))
    set_override(ann, Player.Override.REINSTATE)
    import_files(project, [old])
    assert not project.players.filter(excluded=True).exists()


def unzipped(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_the_experts_chains_leave_only_in_a_game_file_that_is_not_the_crowds_alone(tmp_path):
    gold = (
        '<anchor mode="e" type="SE" ante="secret" user_id="e"/><anchor mode="e" type="NR" user_id="secret"/>'
    )
    chains = '<chains><chain chainID="secret" type="gold"/></chains>'
    game = GAME.replace("</interpretation>", f"{gold}</interpretation>{chains}")
    project = imported(save(tmp_path, "a.xml", game), "anaphora", "p")
    assert "secret" not in json.dumps(Item.objects.get().data)
    told = {name: unzipped(exported(project, name)).count(b"secret") for name in formats_of(project)}
    assert {name: times for name, times in told.items() if times} == {"masxml": 3}
    assert b"secret" not in unzipped(exported(project, "masxml", answers="crowd"))


def test_a_tables_own_columns_come_back_beside_its_results(tmp_path):
    project = imported(save(tmp_path, "a.csv", "Ticket #,text,State\nT1,Hello,\n,Bye,=open\n"), "choice", "p")
    rows = [line.split(",")[-2:] for line in exported(project, "csv").decode().splitlines()]
    assert rows == [["Ticket #", "source_State"], ["T1", ""], ["", "'=open"]]

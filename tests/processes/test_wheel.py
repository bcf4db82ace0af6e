import shutil
import subprocess
import sys
import zipfile

from tests.rig.players import Connection, Guest
from tests.rig.site import ROOT

PACKAGES = ("annotation", "validation", "reputation", "crowdgame", "templates")


def test_the_wheel_holds_every_file_and_runs_outside_the_checkout(site, tmp_path):
    source, unpacked = tmp_path / "source", tmp_path / "unpacked"
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    shipped = {str(path.relative_to(source)) for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "requirements.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert shipped <= set(wheel.namelist())
        wheel.extractall(unpacked)

    site.program, site.environment["PYTHONPATH"] = [sys.executable, "-m", "crowdgame"], str(unpacked)
    assert site.python("import crowdgame\nvalue = crowdgame.__file__").startswith(str(unpacked))
    site.choice_project(1)
    with site.server("--workers", "1") as server:
        assert Guest(server.port).next()["item"]["text"] == "item 0"
        status, page = Connection(server.port).request("GET", "/", headers={"Accept-Language": "it"})
        assert (status, b'lang="it"' in page) == (200, True)

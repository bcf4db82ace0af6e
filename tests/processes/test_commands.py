import csv
import io
import json
import re
import signal
import socket
import subprocess
import sys

import pytest

from tests.rig.players import Connection, Guest
from tests.rig.processes import free_port, running, wait_for
from tests.rig.site import ROOT, Site


def imported_modules(site, code):
    done = subprocess.run(
        [sys.executable, "-c", f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"],
        env=site.environment,
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=True,
    )
    return set(done.stderr.split())


def test_aggregate_keeps_labels_as_typed_counts_a_workers_first_row_and_starts_no_django(tmp_path):
    site, table = Site(tmp_path), tmp_path / "labels.csv"
    table.write_text("Task;Worker;Label\n1;a;007\n1;a;NA\n1;b;007\n2;a;NA\n2;b;NA\n3;b;true\n")
    done = site.run("aggregate", table, "--workers", "workers.csv", "--agreement", "agreement.json")
    assert [row[:2] for row in csv.reader(io.StringIO(done.stdout))] == [
        ["task", "label"],
        ["1", "007"],
        ["2", "NA"],
        ["3", "true"],
    ]
    assert "Repeated rows left out: 1" in done.stderr
    assert json.loads((tmp_path / "agreement.json").read_text()) == {"alpha": 1, "raw_agreement": 1}
    assert len((tmp_path / "workers.csv").read_text().splitlines()) == 3
    run = f"sys.argv = ['crowdgame', 'aggregate', {str(table)!r}]; from crowdgame.cli import main; main()"
    assert "django" not in imported_modules(site, run)
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("content", "cause"), [("task,label\n1,A\n", "worker"), ("task,worker,label\n", "no rows")]
)
def test_aggregate_names_what_a_table_lacks(tmp_path, content, cause):
    (tmp_path / "labels.csv").write_text(content)
    done = Site(tmp_path).run("aggregate", "labels.csv", "--output", "out.csv", check=False)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)
    assert not (tmp_path / "out.csv").exists()


def test_a_web_worker_loads_none_of_the_heavy_libraries(site):
    loaded = imported_modules(site, "import crowdgame.wsgi, crowdgame.urls")
    assert "rest_framework" in loaded
    assert not loaded & {"nltk", "sklearn", "scipy", "pyoxigraph", "openpyxl", "wordfreq"}


def test_a_malformed_file_gives_one_message_with_its_line_and_imports_nothing(site):
    (site.folder / "good.txt").write_text("Ann met the baker, and she thanked him for the bread.")
    (site.folder / "bad.xml").write_text("<dalidoc>\n<body>\n</dalidoc>\n")
    done = site.run("import", "p", "good.txt", "bad.xml", "--kind", "anaphora", check=False)
    assert done.returncode == 1
    assert re.fullmatch(r"crowdgame: bad\.xml, line 3: .+", done.stderr.strip().splitlines()[-1])
    assert "no project “p”" in site.run("export", "p", "--format", "csv", check=False).stderr


def test_the_settings_are_shown_as_they_can_be_typed_and_a_private_project_gives_its_link(site):
    site.choice_project(1, 'labels="yes, really",no', "public=no", "verdict_words=3:useful,ok:none")
    shown = site.run("set", "p").stdout.splitlines()
    assert {'labels="yes, really",no', "public=false", "quota=", "verdict_words=3:useful,ok:none"} < set(
        shown
    )
    assert re.search(r"/p/p/\?invitation=\w{20}", site.run("set", "p", *shown).stdout)


def test_a_killed_import_shows_nothing_and_is_swept_away(site):
    site.choice_project(1)
    stalled = "\n".join(
        [
            "import time; from tests.projects import load, rows",
            "def arriving():",
            "    yield from rows(4100)",
            "    print('stalled', flush=True); time.sleep(600)",
            "load(Project.objects.get(), arriving())",
        ]
    )
    with site.command("shell", "-v0", "-c", stalled) as importer:
        wait_for(lambda: "stalled" in importer.output(), "the import to stall")
        assert "under way" in site.run("import", "p", "p.csv", check=False).stderr
    assert len(site.run("export", "p", "--format", "csv").stdout.splitlines()) == 2
    sweep = (
        "from crowdgame.work.tasks import tidy\nvalue = [Item.objects.count(), tidy(), Item.objects.count()]"
    )
    assert site.python(sweep) == [4001, None, 1]


def test_a_busy_port_gets_a_clear_message(site):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        done = site.run("serve", "--bind", f"127.0.0.1:{taken.getsockname()[1]}", check=False)
    assert (done.returncode, "already in use" in done.stderr, done.stderr.count("\n")) == (1, True, 1)


def test_closing_the_terminal_stops_the_site(site, request):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The suite itself may run under `nohup`.
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, before))
    with site.command("serve", "--bind", f"127.0.0.1:{free_port()}", "--workers", "1") as server:
        wait_for(lambda: "createsuperuser" in server.output(), "the advice for a site with no account")
        family = server.family()
        server.popen.send_signal(signal.SIGHUP)
        assert server.popen.wait(30) == 0
        wait_for(lambda: not any(map(running, family)), "every child to stop", 10)


def test_the_demo_has_every_mode_and_an_admin_and_ctrl_c_stops_all_of_it(site):
    port = free_port()
    with site.command("demo", "--port", port) as demo:
        wait_for(lambda: "Password" in demo.output(), "the demo", 300)
        password = re.search(r"Password: (\w+)", demo.output())[1]
        admin = Connection(port)
        admin.request("GET", "/admin/login/")
        form = f"username=admin&password={password}&next=/admin/&csrfmiddlewaretoken={admin.cookies['csrftoken']}"
        assert (
            admin.request(
                "POST", "/admin/login/", form, {"Content-Type": "application/x-www-form-urlencoded"}
            )[0]
            == 302
        )

        gold = dict(
            site.python(
                "value = [[i.key, i.verdicts] for i in Document.objects.get(key__contains='pie').items.all()]"
            )
        )
        visitor = Guest(port, "casebook")
        visitor.next()
        while visitor.task["training"]:
            visitor.answer({"answer": next(iter(gold[visitor.task["item"]["markable"]]))})
        for _ in range(4):
            visitor.answer({"skip": True})
        assert len(visitor.served) <= 12
        assert {task["mode"] for task in visitor.served if not task["training"]} == {"annotate", "validate"}

        family = demo.family()
        demo.popen.send_signal(signal.SIGINT)
        assert demo.popen.wait(30) == 0
        wait_for(lambda: not any(map(running, family)), "every child to stop", 10)
    assert "Traceback" not in demo.output()

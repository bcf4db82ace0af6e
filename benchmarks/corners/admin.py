"""The admin's pages, as a project's owner and as a superuser see them."""

from benchmarks.corners.probe import Probe, Visitor
from benchmarks.corners.timings import Sort
from crowdgame.admin.items import VIEWS
from crowdgame.admin.paging import PER_PAGE

PROJECT = "/admin/projects/{slug}/"


def run(probe: Probe) -> None:
    Visitor(probe, "/admin/").get("login/")  # Where everybody starts.
    owner = Visitor(probe, PROJECT, "owner", Sort.ADMIN_PAGE)
    probe.names["last_page"] = probe.project.items.count() // PER_PAGE
    owner.read("""
        /admin/ /admin/?q=no-match /admin/start/ /admin/token/ /admin/password_change/ /admin/password_change/done/
        . start/instructions/ start/training/ start/policy/ start/launch/ settings/ clone/ delete/ team/
        imports/ exports/ reports/ documents/ documents/?q=no-match documents/?role=control documents/?role=corpus
        items/ items/?page={last_page} items/?q=no-match items/?q={key} items/{item}/ items/{late}/?then=review
        items/{item}/?then=training comments/ comments/?resolved=1 held/ held/?decided=1
        players/ players/?q=no-match players/?order=rating players/?order=seen players/?view=suspected
        players/{player}/ participants/
    """)
    for view in VIEWS:
        owner.get(f"items/?view={view}")
    owner.get("documents/{document}/", 200 if probe.kind.shared_document else 302)
    owner.get("review/", 302 if probe.kind.free_text else 200)
    owner.read("tags/ tags/accept/ terms/ verdict-words/", 200 if probe.kind.free_text else 404)
    owner.get("participants.csv", sort=Sort.BULK)

    root = Visitor(probe, "/admin/", "root", Sort.ADMIN_PAGE)
    root.read("""
        auth/ jsi18n/ search/?s=bot auth/user/?q=no-match auth/user/{account}/password/
        autocomplete/?app_label=authtoken&model_name=tokenproxy&field_name=user&term=bot
    """)
    for model, row in {
        "auth/user": "account",
        "auth/group": "group",
        "authtoken/tokenproxy": "account",
    }.items():
        root.read(f"{model}/ {model}/add/")
        for page in ("change", "history", "delete"):
            root.get(f"{model}/{{{row}}}/{page}/")
        root.get(f"{model}/{{{row}}}/", 302)
    root.read("r/1/1/ absent", 404)

"""The players' pages and the accounts', as the player with the longest history and as a newcomer."""

from django.contrib.auth.models import User
from django.core.cache import cache

from benchmarks.corners.inputs import VETERAN
from benchmarks.corners.probe import Probe, Visitor
from benchmarks.corners.timings import Sort

PROJECT = "/p/{slug}/"
PASSWORD = "a simulated password"


def run(probe: Probe) -> None:
    user = User.objects.get(username=VETERAN)
    user.set_password(PASSWORD)
    user.save()
    for step in (_newcomer, _participant, _veteran):
        step(probe)


def _newcomer(probe: Probe) -> None:
    guest = Visitor(probe, PROJECT)
    guest.read("/healthz /strings.js /{picture} /accounts/login/ /accounts/signup/ /accounts/inactive/")
    guest.get("/metrics", headers={"Authorization": "Bearer simulated"})
    guest.read("""
        /accounts/password/reset/ /accounts/password/reset/done/ /accounts/password/reset/key/done/
        /accounts/password/reset/key/1-absent/ /accounts/confirm-email/ /accounts/confirm-email/absent/
    """)
    guest.get("/accounts/login/code/confirm/", 302)
    guest.post("/accounts/password/reset/", {"email": "nobody@example.org"})
    guest.post("/language/", {"language": "en"})
    guest.post("join/")
    guest.post("next-visitor/")
    guest.post("/accounts/signup/", {"username": "newcomer", "password1": PASSWORD})
    guest.post("/accounts/logout/")


def _participant(probe: Probe) -> None:
    paid = Visitor(probe, PROJECT)
    paid.get("paid/")
    paid.post("paid/", {"PROLIFIC_PID": "simulated", "consent": "on"})
    probe.project.players.filter(participant="simulated").update(tasks_done=1)
    paid.get("paid/finish/")
    paid.post("leave/")


def _veteran(probe: Probe) -> None:
    player = Visitor(probe, PROJECT)
    player.post("join/", note="before signing in")
    player.post("/accounts/login/", {"login": VETERAN, "password": PASSWORD})
    for address in "/ . play/ leaders/ me/ profile/ spelling/?tag=rivver /me/ /me/delete/".split():
        cache.clear()
        player.get(address)
    player.read("/accounts/email/ /accounts/password/change/ /accounts/reauthenticate/")
    player.read(
        "/accounts/password/set/ /accounts/reauthenticate/code/ /accounts/reauthenticate/code/confirm/", 302
    )
    player.post("score/", status=200)
    player.post("me/", {"name": "Veteran", "listed": "on"})
    player.post("profile/", {"consent": "on"})
    others = probe.project.standings.exclude(player=probe.names["player"])
    player.post("leaders/report/", {"player": others.latest("points").pk})
    player.post("/me/data/", status=200, sort=Sort.BULK)
    player.post("/me/delete/", {"password": PASSWORD, "sure": "on"})

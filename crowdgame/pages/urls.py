from django.urls import include, path
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST
from django.views.i18n import JavaScriptCatalog, set_language

from crowdgame.pages import account, lobby, playing, standing, study

_of_project = [
    path("", lobby.project, name="project"),
    path("join/", require_POST(lobby.join), name="join"),
    path("next-visitor/", require_POST(lobby.next_visitor), name="next-visitor"),
    path("leave/", require_POST(lobby.leave), name="leave"),
    path("play/", playing.play, name="play"),
    path("score/", require_POST(playing.score), name="score"),
    path("spelling/", playing.spelling, name="spelling"),
    path("leaders/", standing.leaders, name="leaders"),
    path("leaders/report/", require_POST(standing.report_name), name="report-name"),
    path("me/", standing.me, name="me"),
    path("profile/", standing.profile, name="profile"),
    path("paid/", study.consent, name="paid"),
    path("paid/finish/", study.finish, name="finish"),
]

urlpatterns = [
    path("", lobby.home, name="home"),
    path("p/<slug:slug>/", include(_of_project)),
    path("me/", account.overview, name="account"),
    path("me/data/", require_POST(account.download), name="download-data"),
    path("me/delete/", account.delete, name="delete-account"),
    path("language/", set_language, name="set_language"),
    path("strings.js", gzip_page(JavaScriptCatalog.as_view(packages=["crowdgame"])), name="strings"),
]

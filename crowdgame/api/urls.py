from typing import Any

from django.urls import URLPattern, path, re_path, register_converter
from django.urls.converters import IntConverter

from crowdgame.api import content, documentation, jobs, orders, play, players, projects, results, reviews
from crowdgame.api.base import ProjectView
from crowdgame.api.listing import ID


class IdConverter(IntConverter):
    regex = ID


register_converter(IdConverter, "id")


def _in_project(address: str, view: type[ProjectView], name: str, **actions: Any) -> URLPattern:
    return path(f"projects/<slug:slug>{address}", view.as_view(actions), name=f"api-{name}")


_CHANGED = {"get": "retrieve", "patch": "partial_update"}

urlpatterns = [
    path("tasks/<id:task>/answer", play.Answer.as_view(), name="api-answer"),
    path("tasks/<id:task>/document", play.TaskDocument.as_view(), name="api-task-document"),
    path("tasks/<id:task>/comment", play.TaskComment.as_view(), name="api-task-comment"),
    path("tasks/<id:task>/report", play.TaskReport.as_view(), name="api-task-report"),
    path("projects/<slug:slug>/join", play.Join.as_view(), name="api-join"),
    path("projects/<slug:slug>/next", play.Next.as_view(), name="api-next"),
    path("projects", projects.Projects.as_view({"get": "list", "post": "create"}), name="api-projects"),
    _in_project("", projects.OneProject, "project", **_CHANGED, delete="destroy"),
    _in_project("/progress", projects.OneProject, "progress", get="progress"),
    _in_project("/clone", projects.OneProject, "clone", post="clone"),
    _in_project("/invitation", projects.OneProject, "invitation", post="renew_invitation"),
    _in_project("/trial", projects.OneProject, "trial", post="trial"),
    _in_project("/members", projects.Members, "members", get="list", post="create"),
    _in_project("/members/<id:id>", projects.Members, "member", patch="partial_update", delete="destroy"),
    _in_project("/documents", content.Documents, "documents", get="list"),
    _in_project("/documents/<id:id>", content.Documents, "document", **_CHANGED),
    _in_project("/items", content.Items, "items", get="list", post="create"),
    _in_project("/items/<id:id>", content.Items, "item", **_CHANGED),
    _in_project("/items/<id:id>/span", content.Items, "span", put="move"),
    _in_project("/results", results.Results, "results", get="list"),
    _in_project("/items/<id:id>/annotations", results.Annotations, "annotations", get="list"),
    _in_project("/items/<id:id>/validations", results.Validations, "validations", get="list"),
    _in_project("/interpretations", results.Interpretations, "interpretations", get="list"),
    _in_project("/interpretations/<id:id>", results.Interpretations, "interpretation", get="retrieve"),
    _in_project(
        "/interpretations/<id:id>/moderation", results.Interpretations, "tag-moderation", put="moderate"
    ),
    _in_project("/reviews", reviews.Reviews, "reviews", get="list", post="create"),
    _in_project("/reviews/<id:id>", reviews.Reviews, "review", get="retrieve", delete="destroy"),
    _in_project("/comments", reviews.Comments, "comments", get="list"),
    _in_project("/comments/<id:id>", reviews.Comments, "comment", **_CHANGED),
    _in_project("/players", players.Players, "players", get="list"),
    _in_project("/players/<id:id>", players.Players, "player", get="retrieve"),
    _in_project("/players/<id:id>/exclude", players.Players, "exclude", post="exclude"),
    _in_project("/players/<id:id>/reinstate", players.Players, "reinstate", post="reinstate"),
    _in_project("/players/<id:id>/follow-profile", players.Players, "follow-profile", post="follow_profile"),
    _in_project("/players/<id:id>/moderation", players.Players, "name-moderation", put="moderate"),
    _in_project("/imports", orders.Uploads, "imports", post="imports"),
    _in_project("/terms", orders.Uploads, "terms", post="terms"),
    _in_project("/formats", orders.Orders, "formats", get="formats"),
    _in_project("/exports", orders.Orders, "exports", post="exports"),
    _in_project("/reports", orders.Orders, "reports", post="reports"),
    _in_project("/accept-tags", orders.Orders, "accept-tags", post="accept"),
    _in_project("/jobs", jobs.Jobs, "jobs", get="list"),
    _in_project("/jobs/<id:id>", jobs.Jobs, "job", get="retrieve", delete="destroy"),
    _in_project("/jobs/<id:id>/download", jobs.Jobs, "download", get="download"),
    _in_project("/jobs/<id:id>/confirm", jobs.Jobs, "confirm", post="confirm"),
    path("schema", documentation.schema, name="api-schema"),
    path("docs", documentation.page, name="api-docs"),
    re_path("", documentation.unknown),
]

from django.urls import path, register_converter
from django.urls.converters import IntConverter

from crowdgame.api import play


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # What fits a database integer.


register_converter(IdConverter, "id")

urlpatterns = [
    path("tasks/<id:task>/answer", play.Answer.as_view(), name="api-answer"),
    path("tasks/<id:task>/document", play.TaskDocument.as_view(), name="api-task-document"),
    path("tasks/<id:task>/comment", play.TaskComment.as_view(), name="api-task-comment"),
    path("tasks/<id:task>/report", play.TaskReport.as_view(), name="api-task-report"),
    path("projects/<slug:slug>/join", play.Join.as_view(), name="api-join"),
    path("projects/<slug:slug>/next", play.Next.as_view(), name="api-next"),
]

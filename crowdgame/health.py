"""`/healthz` for a monitor, and `/metrics` for Prometheus."""

from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, Sum
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from crowdgame.models import Job
from crowdgame.projects import existing
from crowdgame.work import pending


def broker_state() -> str:
    if not settings.REDIS_URL:
        return "embedded"
    from crowdgame.work import broker  # A site with no Redis need not load kombu.

    return "ok" if broker.answers() else "down"


def health() -> dict[str, Any]:
    """Play needs only the database, so a missing broker or worker is `degraded`, not `down`."""
    broker = broker_state()
    try:
        alive, lag = pending.worker_alive(), round(pending.lag(), 1)
    except Error:
        connection.close()
        return {"status": "down", "database": "down", "broker": broker, "worker": None, "worker_lag": None}
    status = "ok" if alive and broker != "down" else "degraded"
    return {
        "status": status,
        "database": "ok",
        "broker": broker,
        "worker": "ok" if alive else "down",
        "worker_lag": lag,
    }


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    report = health()
    return JsonResponse(report, status=503 if report["status"] == "down" else 200)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")):
        raise Http404
    report = health()
    lines = [
        f"crowdgame_{part}_up {int(report[part] not in ('down', None))}"
        for part in ("database", "broker", "worker")
    ]
    if report["database"] == "ok":
        lines.append(f"crowdgame_worker_lag_seconds {report['worker_lag']}")
        lines.append(f"crowdgame_jobs_waiting {Job.objects.filter(state=Job.State.WAITING).count()}")
        totals = existing().annotate(n=Count("standings"), decisions=Sum("standings__decisions", default=0))
        for pk, slug, players, decisions in totals.values_list("pk", "slug", "n", "decisions"):
            figures = {
                "players": players,
                "decisions": decisions,
                "result_lag_seconds": round(pending.lag(pk), 1),
            }
            lines += [f'crowdgame_{name}{{project="{slug}"}} {value}' for name, value in figures.items()]
    return HttpResponse("\n".join(sorted(lines)) + "\n", content_type="text/plain; version=0.0.4")

from django.urls import include, path, re_path

from crowdgame import health, pictures
from crowdgame.admin.site import site

urlpatterns = [
    path("api/v1/", include("crowdgame.api.urls")),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
    re_path(r"^(?P<name>pictures/[0-9a-f]{40}\.(?:jpg|png|webp))$", pictures.serve),
    path("admin/", site.urls),
    path("accounts/", include("allauth.urls")),
    path("", include("crowdgame.pages.urls")),
]

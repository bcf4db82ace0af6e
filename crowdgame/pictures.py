"""Uploaded pictures. A name cannot be guessed, so only those who were shown a picture can fetch it."""

import io

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from annotation.sources import PICTURES


def store(project: int, picture: bytes) -> str:
    """Keep a checked picture and return its name in storage, which the same content always gets."""
    from PIL import Image

    suffix = {"PNG": "png", "WEBP": "webp"}.get(Image.open(io.BytesIO(picture)).format or "", "jpg")
    name = f"{PICTURES}{salted_hmac(f'picture {project}', picture).hexdigest()}.{suffix}"
    if not default_storage.exists(name):
        default_storage.save(name, ContentFile(picture))
    return name


@require_safe
@cache_control(private=True, max_age=31_536_000, immutable=True)
def serve(request: HttpRequest, name: str) -> FileResponse:
    if not default_storage.exists(name):
        raise Http404
    return FileResponse(default_storage.open(name))

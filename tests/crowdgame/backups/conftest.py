from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType

BACKUPS = sorted((Path(__file__).parents[2] / "fixtures").glob("backup-*.zip"))


@pytest.fixture(autouse=True)
def _empty_site(transactional_db, settings, tmp_path):
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    yield
    ContentType.objects.clear_cache()

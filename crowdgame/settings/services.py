"""The database, file storage, broker and mail."""

from typing import Any

from crowdgame.problems import Problem
from crowdgame.settings.home import HOME, env

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(HOME / "db.sqlite3")}
if env.str("DATABASE_URL", ""):
    _database = env.db("DATABASE_URL")
if "sqlite" in _database["ENGINE"]:
    _database["ENGINE"] = "crowdgame.sqlite"
    _database["OPTIONS"] = {
        "cached_statements": 512,
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=67108864",
    }
else:
    _database["OPTIONS"] = {"connect_timeout": 5, "prepare_threshold": 5} | _database.get("OPTIONS", {})
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Rate limits count here, so that they hold across processes and while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "crowdgame_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

MEDIA_ROOT = HOME / "uploads"
STORAGES = {
    "default": env.json("CROWDGAME_STORAGE", {"BACKEND": "django.core.files.storage.FileSystemStorage"}),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
WORDNET_FOLDER = HOME / "nltk_data"

REDIS_URL = env.str("REDIS_URL", "")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise Problem("REDIS_URL must begin with redis://, rediss:// or redis+socket://.")
if REDIS_URL.startswith("rediss:") and "ssl_cert_reqs=" not in REDIS_URL:
    # Or kombu would give the password to whoever answers.
    REDIS_URL += f"{'&' if '?' in REDIS_URL else '?'}ssl_cert_reqs=required"

_mail = env.email("EMAIL_URL", default="consolemail://")
vars().update(_mail)
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", "crowdgame@localhost")

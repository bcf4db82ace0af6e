"""The product's settings with a throwaway home. `DATABASE_URL` chooses PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_home = os.environ["CROWDGAME_HOME"] = tempfile.mkdtemp(prefix="crowdgame-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ.pop("REDIS_URL", None)
# Playwright runs an event loop in the test's own thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from crowdgame.settings import *  # noqa: E402, F403
from crowdgame.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: threads would share an in-memory database's locks.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"crowdgame_test_{os.getpid()}"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

"""Run a command with `DATABASE_URL` set to a throwaway PostgreSQL."""

import os
import subprocess
import sys

from tests.rig.services import postgres

if __name__ == "__main__":
    with postgres("fsync=off") as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url}))

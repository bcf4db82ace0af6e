"""Each peer lives in a virtual environment of its own, made on first use."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(os.environ.get("CROWDGAME_PEERS", Path(__file__).parent.parent.parent))


def environment(name, requirement):
    """The `bin` folder of an environment with the peer and gunicorn."""
    folder = (ROOT / f".venv-{name}").resolve()
    if not (folder / "bin" / "gunicorn").exists():
        print(f"Installing {requirement} into {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run(
            [folder / "bin" / "python", "-m", "pip", "install", "-q", requirement, "gunicorn"], check=True
        )
    return folder / "bin"

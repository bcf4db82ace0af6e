"""The `crowdgame` command. It imports a subcommand only to run it, so that `--help` is instant."""

import os
import signal
import sys
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module

from crowdgame.commands.arguments import build_parser
from crowdgame.formats.records import BadFile
from crowdgame.problems import Problem
from crowdgame.work.startup import collect_less_often

# Django's own commands that are passed through, and whether each needs the database prepared.
_DJANGO = dict.fromkeys(
    ("createsuperuser", "changepassword", "shell", "drf_create_token", "runserver"), True
) | dict.fromkeys(
    (
        "check",
        "migrate",
        "makemigrations",
        "showmigrations",
        "dbshell",
        "collectstatic",
        "makemessages",
        "compilemessages",
        "spectacular",
        "axes_reset",
    ),
    False,
)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crowdgame.settings")
    # The arrays here are small, and threads only fight the other processes for cores.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    collect_less_often()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # It is ignored under `nohup`.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        _run(sys.argv[1:])
    except (BadFile, Problem) as error:
        sys.exit(f"crowdgame: {error}")
    except BrokenPipeError:  # As in `crowdgame export ... | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"crowdgame: {error.filename or 'error'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(words: list[str]) -> None:
    if words and words[0] in _DJANGO:
        from django.core.management import execute_from_command_line

        with _database(needed=_DJANGO[words[0]]):
            execute_from_command_line(["crowdgame", *words])
        return
    arguments = build_parser(sorted(_DJANGO)).parse_args(words or ["--help"])
    module, _, function = arguments.handler.partition(":")
    if module == "demo":  # So that it never mixes with a real site by accident.
        os.environ.setdefault("CROWDGAME_HOME", "~/.crowdgame-demo")
    if module in ("transfer", "reports"):
        os.nice(10)  # Players on the same machine come first.
    with _database(needed=arguments.database):
        getattr(import_module(f"crowdgame.commands.{module}"), function)(arguments)


def _database(needed: bool) -> AbstractContextManager[None]:
    if not needed:
        return nullcontext()
    from crowdgame.database import prepared

    return prepared()

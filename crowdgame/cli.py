"""The `crowdgame` command. It imports a subcommand only to run it, so that `--help` is instant."""

import os
import signal
import sys
from argparse import ArgumentParser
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
    try:
        _run(build_parser(sorted(_DJANGO)))
    except (BadFile, Problem) as error:
        sys.exit(f"crowdgame: {error}")
    except BrokenPipeError:  # As in `crowdgame export ... | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"crowdgame: {error.filename or 'error'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(parser: ArgumentParser) -> None:
    if len(sys.argv) > 1 and sys.argv[1] in _DJANGO:
        from django.core.management import execute_from_command_line

        from crowdgame.database import prepared

        if _DJANGO[sys.argv[1]]:
            with prepared():
                execute_from_command_line(["crowdgame", *sys.argv[1:]])
        else:
            execute_from_command_line(["crowdgame", *sys.argv[1:]])
        return
    arguments = parser.parse_args()
    if arguments.handler == "demo:run":  # So that it never mixes with a real site by accident.
        os.environ.setdefault("CROWDGAME_HOME", "~/.crowdgame-demo")
    module, _, function = arguments.handler.partition(":")
    if module in ("transfer", "reports") and hasattr(os, "nice"):
        os.nice(10)  # Players on the same machine come first.
    if not arguments.database:
        getattr(import_module(f"crowdgame.commands.{module}"), function)(arguments)
        return
    from crowdgame.database import prepared

    with prepared():
        getattr(import_module(f"crowdgame.commands.{module}"), function)(arguments)

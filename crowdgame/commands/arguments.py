"""Every subcommand's arguments."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path

from annotation.kinds import KINDS
from crowdgame import __version__
from validation.policy import PRESETS, Scoring


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write “{text}” as KEY=VALUE")
    return key.strip(), value.strip()


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65_536):
        raise ArgumentTypeError(f"“{text}” is not a port from 1 to 65535")
    return int(text)


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    return host.strip("[]") or "127.0.0.1", _port(port)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise ArgumentTypeError(f"“{text}” is not a whole number above 0")
    return int(text)


def build_parser(django_commands: Sequence[str]) -> ArgumentParser:
    parser = ArgumentParser(
        prog="crowdgame",
        description="Turn a volunteer crowd into a trusted corpus.",
        epilog="The site's data is in CROWDGAME_HOME, by default ~/.crowdgame."
        f" These Django commands work too: {', '.join(django_commands)}.",
    )
    parser.add_argument("--version", action="version", version=f"crowdgame {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, handler: str, text: str, project: bool = True, database: bool = True
    ) -> ArgumentParser:
        added = commands.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}.")
        added.set_defaults(handler=handler, database=database)
        if project:
            added.add_argument("project", metavar="PROJECT", help="the project's short name")
        return added

    def output(each: ArgumentParser, text: str = "a file to write, in place of standard output") -> None:
        each.add_argument("--output", "-o", type=Path, metavar="PATH", help=text)

    def as_json(each: ArgumentParser) -> None:
        each.add_argument("--json", action="store_true", help="print JSON")

    def pairs(each: ArgumentParser, flag: str, metavar: str, text: str) -> None:
        each.add_argument(flag, type=_pair, action="append", default=[], metavar=metavar, help=text)

    each = command("demo", "demo:run", "serve demo projects with simulated players", project=False)
    each.add_argument("--port", type=_port, default=8000, metavar="N", help="by default 8000")

    each = command("serve", "serve:run", "serve the site", project=False)
    each.add_argument(
        "--bind", type=_address, default="127.0.0.1:8000", metavar="HOST:PORT", help="by default %(default)s"
    )
    each.add_argument(
        "--workers", type=_count, metavar="N", help="web processes; by default one per core, from 2 to 8"
    )

    each = command("import", "transfer:import_", "load files into a project, creating it if needed")
    each.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a file, folder or zip")
    each.add_argument("--kind", choices=KINDS, help="of a new project")
    role = each.add_mutually_exclusive_group()
    for name, text in (("training", "training items, with feedback"), ("control", "hidden control items")):
        role.add_argument(
            f"--{name}", dest="role", action="store_const", const=name, help=f"gold answers as {text}"
        )
    each.set_defaults(role="corpus")
    each.add_argument("--gold", action="store_true", help="take the files' coreference chains as gold")
    pairs(each, "--column", "ROLE=HEADER", "name a table's column, as in title=Name")
    pairs(each, "--set", "KEY=VALUE", "a project setting, as in state=open")

    each = command("set", "transfer:set_", "show or change a project's settings")
    each.add_argument("settings", type=_pair, nargs="*", metavar="KEY=VALUE", help="with none, all are shown")

    each = command("export", "transfer:export", "write a project's results or decisions")
    each.add_argument(
        "--format", required=True, metavar="F", help="csv, decisions, jsonl, bundle, or one of the kind's own"
    )
    output(each)
    each.add_argument(
        "--rule", choices=list(map(str, Scoring)), default="", help="score by this rule, not the project's"
    )
    each.add_argument(
        "--min-confidence", type=float, default=0.0, metavar="P", help="leave less certain answers blank"
    )
    each.add_argument(
        "--answers", choices=("best", "crowd", "gold"), default="best", help="best: gold, or else the crowd's"
    )
    each.add_argument("--profiles", action="store_true", help="include players' questionnaire answers")

    each = command("verify", "verify:run", "recompute a bundle's results", project=False, database=False)
    each.add_argument("bundle", metavar="BUNDLE", type=Path, help="a zip from export --format bundle")

    as_json(command("evaluate", "reports:evaluate", "score the crowd against the gold"))

    each = command("replay", "reports:replay", "offer the recorded decisions to another policy")
    each.add_argument("--policy", required=True, choices=PRESETS)
    each.add_argument("--confidence", type=float, metavar="P", help="for the adaptive policy")
    output(each, "write each item's result as CSV")
    each.add_argument("--chart", type=Path, metavar="SVG", help="draw quality against cost for every preset")
    as_json(each)

    each = command(
        "aggregate", "aggregate:run", "aggregate a task,worker,label table", project=False, database=False
    )
    each.add_argument("file", metavar="FILE", type=Path)
    each.add_argument(
        "--method",
        default="model",
        metavar="M",
        help="model (the default), majority, weighted or dawid-skene",
    )
    output(each)
    each.add_argument("--workers", type=Path, metavar="PATH", help="write each worker's reliability as CSV")
    each.add_argument(
        "--agreement", type=Path, metavar="PATH", help="write Krippendorff's alpha and raw agreement as JSON"
    )

    each = command("usefulness", "reports:usefulness", "compare models of tag usefulness")
    each.add_argument("--chart", type=Path, metavar="SVG", help="draw bad tags found against tags reviewed")
    as_json(each)

    command("rebuild", "transfer:rebuild", "recompute all that follows from a project's decisions")

    each = command("backup", "backup:backup", "save the whole site to one file", project=False)
    each.add_argument("file", metavar="FILE", type=Path, help="a zip to write, or - for standard output")
    # It migrates the database itself, by way of the state that the backup records.
    each = command(
        "restore", "backup:restore", "load a backup into an empty site", project=False, database=False
    )
    each.add_argument("file", metavar="FILE", type=Path)
    return parser

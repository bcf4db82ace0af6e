from argparse import Namespace

from annotation.kinds import KINDS
from annotation.models import Project
from crowdgame import projects
from crowdgame.commands.console import destination, progress, say
from crowdgame.exports import service as exports
from crowdgame.exports.corpus import ExportOptions
from crowdgame.formats import registry
from crowdgame.imports.service import ImportOptions, import_files
from crowdgame.problems import Problem
from crowdgame.work import pending
from crowdgame.work.rebuild import rebuild as rebuild_project


def import_(arguments: Namespace) -> None:
    slug, kind = arguments.project, arguments.kind
    project = Project.objects.filter(slug=slug).first()
    if project is None:
        project = Project(slug=slug, name=slug, kind=kind or _only_kind(arguments))
    elif kind and kind != project.kind:
        raise Problem(f"“{slug}” is a project of the {project.kind} kind, not {kind}.")
    settings = projects.parse_settings(dict(arguments.set))
    options = ImportOptions(arguments.role, arguments.gold, dict(arguments.column), settings)
    with progress() as show:
        summary = import_files(project, arguments.files, options, show)
    print(summary)
    if project.state == Project.State.DRAFT:
        print(f"The project is a draft. To let people play: crowdgame set {slug} state=open")


def _only_kind(arguments: Namespace) -> str:
    """With no `--kind`, the kind that reads these types of file, if only one does."""
    types = {path.suffix.lower() for path in arguments.files}
    fitting = [name for name in KINDS if types <= set(registry.suffixes(name))]
    if len(fitting) != 1:
        raise Problem(f"“{arguments.project}” is a new project: say which --kind it is ({', '.join(KINDS)}).")
    return fitting[0]


def set_(arguments: Namespace) -> None:
    project = projects.find(arguments.project)
    if not arguments.settings:
        for name in projects.SETTINGS:
            value = getattr(project, name)
            print(f"{name}={','.join(value) if isinstance(value, list) else '' if value is None else value}")
        return
    projects.configure(project, projects.parse_settings(dict(arguments.settings)))
    with progress() as show:
        pending.bring_up_to_date(project.pk, show)


def export(arguments: Namespace) -> None:
    project = projects.find(arguments.project)
    options = ExportOptions(arguments.rule, arguments.min_confidence, arguments.answers, arguments.profiles)
    with destination(arguments.output) as stream, progress() as show:
        left_out = exports.export(project, arguments.format, stream, options, show)
    say(left_out)


def rebuild(arguments: Namespace) -> None:
    with progress() as show:
        rebuild_project(projects.find(arguments.project), show)

"""`import`, `set`, `export` and `rebuild`."""

from argparse import Namespace

from django.core.validators import slug_re
from django.utils.text import slugify

from annotation.kinds import KINDS
from annotation.models import Project
from annotation.models.projects import RESULT_FIELDS
from crowdgame import projects
from crowdgame.commands.console import destination, progress, say
from crowdgame.exports import service as exports
from crowdgame.exports.corpus import ExportOptions
from crowdgame.formats import registry
from crowdgame.formats.records import MissingColumn
from crowdgame.imports.service import ImportOptions, import_files
from crowdgame.problems import Problem
from crowdgame.work import pending
from crowdgame.work.rebuild import rebuild as rebuild_project


def import_(arguments: Namespace) -> None:
    slug, kind = arguments.project, arguments.kind
    project = projects.existing().filter(slug=slug).first()
    if project is None:
        project = _new_project(arguments)
    elif kind and kind != project.kind:
        raise Problem(f"“{slug}” is a project of the {project.kind} kind, not {kind}.")
    settings = projects.parse_settings(dict(arguments.set))
    options = ImportOptions(arguments.role, arguments.gold, dict(arguments.column), settings)
    try:
        with progress() as show:
            summary = import_files(project, arguments.files, options, show)
    except MissingColumn as error:
        role = "image" if KINDS[project.kind].free_text else "text"
        raise Problem(f'{error} Say which is which, as in --column "{role}=HEADER".') from error
    print(summary)
    print(_way_in(project))


def _new_project(arguments: Namespace) -> Project:
    slug = arguments.project
    if not slug_re.match(slug):
        raise Problem(
            f"“{slug}” cannot stand in an address. Use a short name such as {slugify(slug) or 'tales'},"
            " and give the full one with --set name=..."
        )
    return Project(slug=slug, name=slug, kind=arguments.kind or _only_kind(arguments))


def _only_kind(arguments: Namespace) -> str:
    """With no `--kind`, the kind that reads these types of file, if only one does."""
    types = {path.suffix.lower() for path in arguments.files}
    fitting = [name for name in KINDS if types <= set(registry.suffixes(name))]
    if len(fitting) != 1:
        raise Problem(f"“{arguments.project}” is a new project: say which --kind it is ({', '.join(KINDS)}).")
    return fitting[0]


def _way_in(project: Project) -> str:
    """Where people play, or what it takes to let them."""
    if project.state == Project.State.OPEN:
        invitation = "" if project.public else f"?invitation={project.invitation}"
        return f"The project is open. With `crowdgame serve` running, people play at /p/{project.slug}/{invitation}"
    state = "a draft" if project.state == Project.State.DRAFT else project.state
    labels = " labels=A,B" if KINDS[project.kind].needs_labels and len(project.labels) < 2 else ""
    return f"The project is {state}. To let people play: crowdgame set {project.slug}{labels} state=open"


def set_(arguments: Namespace) -> None:
    project = projects.find(arguments.project)
    if not arguments.settings:
        for name in projects.SETTINGS:
            print(f"{name}={projects.as_typed(getattr(project, name))}")
        return
    changes = projects.parse_settings(dict(arguments.settings))
    projects.configure(project, changes)
    if changes.keys() & {*RESULT_FIELDS, "verdict_words"}:
        with progress() as show:
            pending.bring_up_to_date(project.pk, show)
    print(_way_in(project))


def export(arguments: Namespace) -> None:
    project = projects.find(arguments.project)
    options = ExportOptions(arguments.rule, arguments.min_confidence, arguments.answers, arguments.profiles)
    with destination(arguments.output) as stream, progress() as show:
        left_out = exports.export(project, arguments.format, stream, options, show)
    say(left_out)


def rebuild(arguments: Namespace) -> None:
    with progress() as show:
        rebuild_project(projects.find(arguments.project), show)

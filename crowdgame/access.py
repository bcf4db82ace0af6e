"""Who may do what with a project. The admin and the API both ask here."""

from enum import Enum

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet

from annotation.models import Member, Project
from crowdgame.projects import existing

Role = Member.Role
Someone = User | AnonymousUser


class Right(Enum):
    """What can be done, with the roles that may do it. A superuser may do everything."""

    READ = (Role.OWNER, Role.REVIEWER, Role.RESEARCHER)
    REVIEW = (Role.OWNER, Role.REVIEWER)  # Give verdicts, resolve comments, moderate.
    EXPORT = (Role.OWNER, Role.RESEARCHER)  # Export, and run reports.
    MANAGE = (Role.OWNER,)  # Settings, members, imports, markables, exclusions, identities, deletion.


def projects_for(user: Someone, right: Right = Right.READ) -> QuerySet[Project]:
    if not (isinstance(user, User) and user.is_active):
        return Project.objects.none()
    if user.is_superuser:
        return existing()
    return Project.objects.filter(
        pk__in=Member.objects.filter(user=user, role__in=right.value).values("project")
    )


def may(user: Someone, project: int, right: Right) -> bool:
    return projects_for(user, right).filter(pk=project).exists()


def may_create(user: Someone) -> bool:
    """A requester is a staff account. Being a member of somebody's project does not make one."""
    return user.is_active and (user.is_staff or user.is_superuser)


def may_enter(user: Someone) -> bool:
    """The admin admits requesters, and the members of any project."""
    return may_create(user) or projects_for(user).exists()


def rights_in(user: Someone, project: int) -> set[Right]:
    if not (isinstance(user, User) and user.is_active):
        return set()
    if user.is_superuser:
        return set(Right)
    role = Member.objects.filter(user=user, project=project).values_list("role", flat=True).first()
    return {right for right in Right if role in right.value}

"""A project's team. It always keeps an owner."""

from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Member, Project
from crowdgame.problems import Problem


@transaction.atomic
def set_member(project: Project, username: str, role: str) -> Member:
    """Add an account by its exact username, or change its role. Nobody can browse the accounts."""
    user = User.objects.filter(username=username, is_active=True).first()
    if user is None:
        raise Problem(f"There is no account “{username}”. Ask them to sign up, and for their exact username.")
    if role != Member.Role.OWNER:
        _keep_an_owner(project, user.pk)
    return Member.objects.update_or_create(project=project, user=user, defaults={"role": role})[0]


@transaction.atomic
def remove_member(member: Member) -> None:
    _keep_an_owner(member.project, member.user_id)
    member.delete()


def _keep_an_owner(project: Project, leaving: int) -> None:
    owners = project.members.filter(role=Member.Role.OWNER).order_by("pk").select_for_update()
    if [each.user_id for each in owners] == [leaving]:
        raise Problem("A project needs an owner. Make somebody else an owner first.")

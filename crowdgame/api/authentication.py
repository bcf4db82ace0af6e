from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from annotation import sql


class PlayerToken(NamedTuple):
    """The token from `join`. It speaks for one player in one project, and never for their account."""

    player: int
    project: int


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token ...`, with a player's token or an account's."""

    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        if not key.isalnum():
            raise AuthenticationFailed("Invalid token.")
        if row := sql.first("SELECT id, project_id FROM annotation_player WHERE token = %s", [key]):
            return AnonymousUser(), PlayerToken._make(row)
        return super().authenticate_credentials(key)

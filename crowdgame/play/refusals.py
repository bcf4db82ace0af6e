"""Why a player's request can be turned down. Each message is for the player."""


class Refusal(Exception):
    status = 400


class NotAllowed(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooFast(Refusal):
    status = 429

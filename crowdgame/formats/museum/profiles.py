"""Players' answers to the questionnaire of the Steve.museum project."""

from collections.abc import Iterator, Mapping

from crowdgame.formats.records import BadFile, PlayerRecord
from crowdgame.formats.tables import Table
from crowdgame.formats.tabular import decisions
from crowdgame.formats.tabular.values import MISSING, flag

PLAYERS = f"{decisions.ROLES['worker']} tagger"
QUESTIONS = {
    "community": "community communityaffiliation",
    "experience": "experience artexperience",
    "education": "education",
    "age": "age",
    "gender": "gender sex",
    "income": "income householdincome",
    "works_in_museum": "worksinmuseum worksinamuseum workinmuseum workinamuseum",
    "involvement": "involvement involvementlevel",
    "tagging_experience": "taggingexperience",
    "internet_connection": "internetconnection",
    "internet_usage": "internetusage",
    "language": "language",
}
ANSWERS = {**QUESTIONS, "anonymous": "anonymous", "registered": "registered"}
ROLES = {"worker": f"{PLAYERS} id", **ANSWERS}


def holds_profiles(table: Table) -> bool:
    if table.columns({"worker": PLAYERS}):
        return bool(table.columns(ANSWERS))
    return (
        "worker" in table.columns(ROLES)
        and len(table.columns(ANSWERS)) > 1
        and not table.columns({"title": "title"})
    )


def player_record(key: str, answers: Mapping[str, str]) -> PlayerRecord:
    """Raises ValueError for a bad answer."""
    anonymous = flag(answers.get("anonymous", ""), "anonymous")
    if anonymous is None and (registered := flag(answers.get("registered", ""), "registered")) is not None:
        anonymous = not registered
    # "None" is a real answer to a question about experience.
    given = {name: answers.get(name, "").strip() for name in QUESTIONS}
    profile = {name: text for name, text in given.items() if text.lower() not in MISSING - {"none"}}
    return PlayerRecord(key, anonymous, profile)


def read_profiles(table: Table) -> Iterator[PlayerRecord]:
    columns = table.columns(ROLES)
    for line, cells in table.rows:
        answers = {role: cells[at] for role, at in columns.items()}
        try:
            if not answers["worker"].strip():
                raise ValueError("The row has no player.")
            yield player_record(answers["worker"].strip(), answers)
        except ValueError as error:
            raise BadFile(table.path, str(error), line) from None

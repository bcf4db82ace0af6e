"""Finding or adding the one row for each distinct answer to an item."""

from collections.abc import Collection

from annotation import sql
from annotation.models import Interpretation


def interpretation_ids(project: int, answers: Collection[tuple[int, str]]) -> dict[tuple[int, str], int]:
    """The id for each (item, answer), adding those that are new."""

    def stored() -> dict[tuple[int, str], int]:
        query = "SELECT item_id, answer, id FROM annotation_interpretation WHERE item_id IN "
        return {(item, answer): pk for item, answer, pk in sql.rows(query + sql.marks(items), items)}

    if not answers:
        return {}
    items = list({item for item, _ in answers})
    ids = stored()
    missing = [(project, *key) for key in dict.fromkeys(answers) if key not in ids]
    if not missing:
        return ids
    sql.insert_many(Interpretation, ("project_id", "item_id", "answer"), missing, on_conflict="DO NOTHING")
    return stored()

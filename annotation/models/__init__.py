from annotation.models.answers import Annotation, Comment, Decided, Interpretation, Moderation, Purpose, Skip
from annotation.models.content import Document, Item
from annotation.models.players import Opening, Player, Task
from annotation.models.projects import Batch, Member, Project

__all__ = [
    "Annotation",
    "Batch",
    "Comment",
    "Decided",
    "Document",
    "Interpretation",
    "Item",
    "Member",
    "Moderation",
    "Opening",
    "Player",
    "Project",
    "Purpose",
    "Skip",
    "Task",
]

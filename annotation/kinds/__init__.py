"""The registry of kinds."""

from annotation.kinds.anaphora.kind import Anaphora
from annotation.kinds.base import Kind
from annotation.kinds.choice.kind import Choice
from annotation.kinds.tagging.kind import Tagging

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Anaphora(), Choice(), Tagging())}

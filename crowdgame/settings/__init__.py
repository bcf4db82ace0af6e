"""Settings, from the environment. docs/deployment.md lists the variables."""

from crowdgame.settings.accounts import *  # noqa: F403
from crowdgame.settings.admin import *  # noqa: F403
from crowdgame.settings.api import *  # noqa: F403
from crowdgame.settings.services import *  # noqa: F403
from crowdgame.settings.site import *  # noqa: F403

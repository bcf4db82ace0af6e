import os

from django.core.wsgi import get_wsgi_application

from crowdgame.sqlite.base import DatabaseWrapper

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crowdgame.settings")
application = get_wsgi_application()
DatabaseWrapper.serves_players = True

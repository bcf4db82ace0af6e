"""`demo`: the demo projects, served with a new admin password."""

from argparse import Namespace

from crowdgame.commands.console import say
from crowdgame.commands.serve import check_free, serve
from crowdgame.demo.build import admin_account, build

HOST = "127.0.0.1"


def run(arguments: Namespace) -> None:
    check_free(HOST, arguments.port)
    build(lambda text: say([text]))
    name, password = admin_account()
    serve(HOST, arguments.port, workers=2, greeting=[f"Username: {name}", f"Password: {password}"])

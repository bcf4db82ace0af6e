"""Django's SQLite backend, with writers waiting in line.

SQLite has a writer that finds the lock taken sleep and try again, for up to 100 ms at a time. The lock then
stands idle while answers wait, and an import that takes it again at once starves them. Waiting on a file lock
first hands it over as soon as it is free, and whoever held it for long stands back while others are writing.
"""

import sqlite3
import time
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from django.core.files import locks
from django.db.backends.sqlite3 import base, features

ONE_ANSWER = 0.004  # Seconds: enough for somebody who was waiting to commit.
LONG_TURN = 0.01
STAND_BACK = (
    3  # Times as long as the turn took, so that bulk work has the lock a quarter of the time at most.
)
MOST_BACK = 1.0


class Cursor(base.SQLiteCursorWrapper):
    def execute(self, query: str, params: Any = None) -> Any:
        if isinstance(params, list | tuple) and len(query) < 2000:
            return sqlite3.Cursor.execute(self, _with_question_marks(query), params)
        return super().execute(query, params)


@lru_cache(maxsize=512)
def _with_question_marks(query: str) -> str:
    return base.SQLiteCursorWrapper.convert_query(None, query)  # type: ignore[arg-type]


class Features(features.DatabaseFeatures):
    minimum_database_version = (3, 35)  # For RETURNING, which Django can do without and the play loop cannot.


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = Features
    _turn: IO[str] | None = None
    _began = _ended = _back_until = 0.0
    _seen = None
    serves_players = False  # A web process never stands back: its next request is somebody else's.

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode == "IMMEDIATE":  # type: ignore[attr-defined]  # A snapshot only reads.
            self._turn = self._turn or Path(f"{self.settings_dict['NAME']}-turn").open("w")  # noqa: SIM115
            self._stand_back()
            locks.lock(self._turn, locks.LOCK_EX)
            self._began = time.monotonic()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _others_commits(self) -> Any:
        return self.connection.execute("PRAGMA data_version").fetchone()

    def _stand_back(self) -> None:
        if time.monotonic() < self._back_until:
            time.sleep(max(self._ended + ONE_ANSWER - time.monotonic(), 0))
            if self._others_commits() != self._seen:
                time.sleep(max(self._back_until - time.monotonic(), 0))

    def _end_turn(self) -> None:
        if self._turn:
            locks.unlock(self._turn)

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]  # If this fails, a rollback follows.
        now = time.monotonic()
        if self._began and now - self._began > LONG_TURN and not self.serves_players:
            self._back_until = now + min(STAND_BACK * (now - self._began), MOST_BACK)
            self._ended, self._seen = now, self._others_commits()
        self._began = 0
        self._end_turn()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            if self._turn:
                self._turn.close()
                self._turn = None

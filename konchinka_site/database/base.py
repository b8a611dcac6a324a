from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from konchinka_site.database import file


class DatabaseWrapper(base.DatabaseWrapper):
    """A connection goes on writing to a file that was deleted, and all of that would be lost."""

    connected_to: file.Identity = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        file.require_sound(self.path)
        made = super().get_new_connection(conn_params)
        self.connected_to = file.identity(self.path)
        file.state.holders.add(self)
        return made

    def commit(self) -> None:
        super().commit()
        if self._has_lost_its_file():
            raise OperationalError("the database was replaced, so this must be sent again")
        file.state.was_full = False

    def close_if_unusable_or_obsolete(self) -> None:
        if self.connection and (self._has_lost_its_file() or file.is_damaged(self.path)):
            self.close()
        super().close_if_unusable_or_obsolete()

    @property
    def path(self) -> Path:
        return Path(self.settings_dict["NAME"])

    def _has_lost_its_file(self) -> bool:
        return file.identity(self.path) != self.connected_to

"""A shoe's code, which a link carries. Only the server can turn it into cards."""

import hmac
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.progress import ProgressStore
from webapp.text import InputError, Text

_OWNER, _TOPIC = "0" * 64, "challenge/key"
"""No browser's token has this hash. It has the form of one, since that is how salvage knows the row."""
_NAME_LENGTH, _CHECK_LENGTH = 10, 4


@dataclass(frozen=True, slots=True)
class Shoes:
    key: str

    @classmethod
    def of(cls, database: Database) -> Self:
        """The key is made once, and kept in the database so that links outlive a restart."""
        store = ProgressStore(database, _OWNER)
        if store.load(_TOPIC) is None:
            with suppress(ConflictError):
                store.save(_TOPIC, f'{{"key":"{secrets.token_hex()}"}}', replacing=None)
        return cls(store.load(_TOPIC) or "")

    def new_code(self) -> str:
        return self._code(secrets.token_hex(_NAME_LENGTH // 2))

    def read_code(self, typed: str) -> str:
        """Raises InputError, since a link that is cut short or mistyped would deal some other shoe."""
        code = typed.strip().lower()
        if code != self._code(code[:_NAME_LENGTH]):
            raise InputError("bad_link", Text("This link names no shoe on this server. Ask for it again."))
        return code

    def seed(self, code: str) -> str:
        return self._digest(f"seed {code}")

    def _code(self, name: str) -> str:
        return name + self._digest(f"check {name}")[:_CHECK_LENGTH]

    def _digest(self, message: str) -> str:
        return hmac.new(self.key.encode(), message.encode(), "sha256").hexdigest()

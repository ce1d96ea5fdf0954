"""Every kind of question, found in `kinds/`, and how a case of any kind is stored."""

from operator import attrgetter
from typing import TYPE_CHECKING, Union

from webapp.discovery import classes_in
from webapp.questions.model import Case, QuickCase
from webapp.store.codec import Codec
from webapp.store.texts import read_text, stored_text

_KINDS = classes_in("webapp.questions.kinds", Case)
_QUICK = sorted((kind for kind in _KINDS if issubclass(kind, QuickCase)), key=attrgetter("place"))

QUICK_KINDS: dict[str, type[QuickCase]] = {kind.__struct_config__.tag: kind for kind in _QUICK}

if TYPE_CHECKING:
    AnyCase = Case
else:
    AnyCase = Union[*_KINDS]

CASE = Codec[Case](AnyCase, Union[*(kind.shape or kind for kind in _KINDS)], stored_text, read_text)

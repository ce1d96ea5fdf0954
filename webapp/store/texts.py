"""A text as it is stored, for where no key could bring it back."""

from msgspec.structs import asdict

from webapp.store.shapes.questions import TextV1
from webapp.text import Text
from webapp.text.as_json import decode_text, encode_text


def stored_text(text: Text) -> TextV1:
    return TextV1(**encode_text(text))


def read_text(stored: TextV1) -> Text:
    text: Text = decode_text(asdict(stored))
    return text

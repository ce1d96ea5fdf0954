"""What the forms that open, join or delete a room or a shared table are answered with."""

from msgspec import Struct


class NextPage(Struct):
    page: str


class WhoIsThis(Struct):
    who: str
    """The markup of the question, for a device that several people use."""

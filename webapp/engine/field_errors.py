"""A bad value, named by its label in the forms and by the key that a link, a flag or a program gave."""

from webapp.text import InputError, Numeral, Text, quoted


class FieldError(InputError):
    def __init__(self, code: str, label: Text, key: str, allowed: Text, given: object) -> None:
        problem = Text('"%(label)s" (%(key)s) must be %(allowed)s, not %(value)s.')
        super().__init__(code, problem.filled(label=label, key=key, allowed=allowed, value=quoted(given)))
        self.key = key
        self._parts = label, allowed, given

    def under(self, key: str) -> "FieldError":
        """For where the key is written another way, such as `--max-bet` or `a.max_bet`."""
        label, allowed, given = self._parts
        return FieldError(self.code, label, key, allowed, given)


def whole_number(low: int, high: int) -> Text:
    return Text("a whole number from %(low)s to %(high)s", low=Numeral(f"{low:,}"), high=Numeral(f"{high:,}"))

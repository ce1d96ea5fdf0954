"""Reads cards as people type them, and says exactly what is wrong with a bad code."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator

from webapp.engine.cards import DECK, RANKS, SUITS, Card, Cards, card_value, rank_of
from webapp.text import InputError, Plural, Text, quoted

# U+FEFF is the invisible mark that Windows editors put at the start of a file.
_CODE = re.compile(r"[^\s,;\ufeff]+")
_LOOKALIKES = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f\u200b\"'.-_[]()")
_RANK_SPELLINGS = {"T": "10", "1O": "10"}
_ONE_CARD = r"(10|1O|[2-9TJQKA])([SHDC])"


def parse_cards(text: str, decks: int) -> Cards:
    """Every card in `text`, which may be empty. A card may appear once for each deck."""
    return tuple(map(Card, _read_codes(text, decks, DECK)))


def parse_hand(text: str, decks: int) -> Cards:
    """As `parse_cards`, but at least one."""
    cards = parse_cards(text, decks)
    if not cards:
        raise no_cards()
    return cards


def parse_values(text: str, decks: int) -> tuple[int, ...]:
    """As `parse_cards`, for where suits do not matter, and so may be left out."""
    codes = _read_codes(text, decks, (*DECK, *RANKS, *_RANK_SPELLINGS))
    ranks = [rank_of(Card(code)) if code in DECK else _RANK_SPELLINGS.get(code, code) for code in codes]
    for rank, count in Counter(ranks).items():
        if count > decks * len(SUITS):
            problem = Text("There are too many cards of rank %(rank)s: the shoe holds %(most)s.", rank=rank)
            raise InputError("too_many_copies", problem.filled(most=decks * len(SUITS)))
    return tuple(card_value(Card(rank + SUITS[0])) for rank in ranks)


def no_cards() -> InputError:
    return InputError("no_cards", Text("No cards were given. Give at least one, such as AS or 10H."))


def _read_codes(text: str, decks: int, known: Collection[str]) -> Iterator[str]:
    copies: Counter[str] = Counter()
    for place, typed in enumerate(_CODE.findall(text), start=1):
        # Only ASCII is folded, because "ſ".upper() is "S".  # noqa: RUF003
        code = typed.upper() if typed.isascii() else typed
        if code not in known:
            problem = Text(
                "Card %(place)s, %(code)s, is not a card. %(advice)s",
                place=place,
                code=quoted(typed),
                advice=_advice(typed),
            )
            raise InputError("bad_card", problem)
        copies[code] += 1
        if code in DECK and copies[code] > decks:
            raise InputError("too_many_copies", _one_too_many(Card(code), place, decks))
        yield code


def _one_too_many(card: Card, place: int, decks: int) -> Text:
    return Plural(
        "Card %(place)s, %(code)s, is one too many: one deck holds only one of each card.",
        "Card %(place)s, %(code)s, is one too many: %(count)s decks hold only %(count)s of each card.",
        place=place,
        code=quoted(card),
        count=decks,
    )


def _advice(code: str) -> Text:
    plain = unicodedata.normalize("NFKC", code[:32]).upper().translate(_LOOKALIKES)
    if meant := _respelt(plain) or _respelt(plain[1:] + plain[:1]):
        return Text("Did you mean %(cards)s?", cards=meant)
    rank = _RANK_SPELLINGS.get(plain, plain)
    if rank in RANKS:
        return Text("Add a suit (C, D, H or S), as in %(card)s.", card=f"{rank}S")
    if ace := re.fullmatch(r"11?([SHDC]?)", plain):
        return Text("The ace is written %(ace)s, and the ten %(ten)s.", ace=f"A{ace[1]}", ten=f"10{ace[1]}")
    return Text("Write a rank (2 to 10, J, Q, K or A) and then a suit (C, D, H or S), as in 10H.")


def _respelt(plain: str) -> str | None:
    if not re.fullmatch(f"(?:{_ONE_CARD})+", plain):
        return None
    return " ".join(_RANK_SPELLINGS.get(rank, rank) + suit for rank, suit in re.findall(_ONE_CARD, plain))

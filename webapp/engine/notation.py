"""Reads cards as people type them, and says exactly what is wrong with a bad code."""

import re
import unicodedata
from collections import Counter

from webapp.engine.cards import DECK, RANKS, Card, Cards
from webapp.engine.text import InputError, Plural, Text, quoted

# U+FEFF is the invisible mark that Windows editors put at the start of a file.
_CODE = re.compile(r"[^\s,;\ufeff]+")
_LOOKALIKES = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f\u200b\"'.-_[]()")
_RANK_SPELLINGS = {"T": "10", "1O": "10"}
_ONE_CARD = r"(10|1O|[2-9TJQKA])([SHDC])"


def parse_cards(text: str, decks: int) -> Cards:
    """Every card in `text`, which may be empty. A card may appear once for each deck."""
    cards: list[Card] = []
    copies: Counter[Card] = Counter()
    for place, code in enumerate(_CODE.findall(text), start=1):
        # Only ASCII is folded, because "ſ".upper() is "S".  # noqa: RUF003
        card = Card(code.upper() if code.isascii() else code)
        if card not in DECK:
            problem = Text(
                "Card %(place)s, %(code)s, is not a card. %(advice)s",
                place=place,
                code=quoted(code),
                advice=_advice(code),
            )
            raise InputError("bad_card", problem)
        copies[card] += 1
        if copies[card] > decks:
            raise InputError("too_many_copies", _one_too_many(card, place, decks))
        cards.append(card)
    return tuple(cards)


def parse_hand(text: str, decks: int) -> Cards:
    """As `parse_cards`, but at least one."""
    cards = parse_cards(text, decks)
    if not cards:
        raise InputError("no_cards", Text("No cards were given. Give at least one, such as AS or 10H."))
    return cards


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
    if ace := re.fullmatch(r"11?([SHDC])", plain):
        return Text("The ace is written %(ace)s, and the ten %(ten)s.", ace=f"A{ace[1]}", ten=f"10{ace[1]}")
    return Text("Write a rank (2 to 10, J, Q, K or A) and then a suit (C, D, H or S), as in 10H.")


def _respelt(plain: str) -> str | None:
    if not re.fullmatch(f"(?:{_ONE_CARD})+", plain):
        return None
    return " ".join(_RANK_SPELLINGS.get(rank, rank) + suit for rank, suit in re.findall(_ONE_CARD, plain))

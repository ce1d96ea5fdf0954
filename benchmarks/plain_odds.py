"""The baseline for `odds.py`: a hand's values by memoised recursion in plain Python.

It knows only what the benchmark asks: the default rules without resplits, and an upcard from 2 to 9.
"""

from functools import cache

Shoe = tuple[int, ...]
BUST = 22


def _total(hard: int, ace: bool) -> int:
    return hard + 10 if ace and hard <= 11 else hard


def _draws(shoe: Shoe) -> list[tuple[int, float, Shoe]]:
    """Each card that can come next, its chance, and the shoe that it leaves."""
    cards = sum(shoe)
    return [
        (rank + 1, count / cards, (*shoe[:rank], count - 1, *shoe[rank + 1 :]))
        for rank, count in enumerate(shoe)
        if count
    ]


def pair_values(pair: int, up: int, unseen: Shoe) -> dict[str, float]:
    """For any pair but aces. Each call starts with empty memos."""

    @cache
    def dealer(hard: int, ace: bool, shoe: Shoe) -> list[float]:
        """The chance of ending on 17 to 21, or bust."""
        chances, cards = [0.0] * 6, sum(shoe)
        for rank, count in enumerate(shoe):
            if not count:
                continue
            chance, after, soft = count / cards, hard + rank + 1, ace or rank == 0
            if (total := _total(after, soft)) >= 17:
                chances[min(total, BUST) - 17] += chance
                continue
            for ending, later in enumerate(dealer(after, soft, (*shoe[:rank], count - 1, *shoe[rank + 1 :]))):
                chances[ending] += chance * later
        return chances

    @cache
    def stand(hard: int, ace: bool, shoe: Shoe) -> float:
        if (total := _total(hard, ace)) > 21:
            return -1.0
        *endings, bust = dealer(up, False, shoe)
        return bust + sum(chance * ((total > end) - (total < end)) for end, chance in enumerate(endings, 17))

    @cache
    def play_on(hard: int, ace: bool, shoe: Shoe) -> float:
        standing = stand(hard, ace, shoe)
        return standing if _total(hard, ace) >= 21 else max(standing, hit(hard, ace, shoe))

    def hit(hard: int, ace: bool, shoe: Shoe) -> float:
        return sum(
            chance * play_on(hard + card, ace or card == 1, rest) for card, chance, rest in _draws(shoe)
        )

    def double(hard: int, ace: bool, shoe: Shoe) -> float:
        return 2 * sum(
            chance * stand(hard + card, ace or card == 1, rest) for card, chance, rest in _draws(shoe)
        )

    def split_hand(card: int, shoe: Shoe) -> float:
        hand = (pair + card, card == 1, shoe)
        return play_on(*hand) if _total(*hand[:2]) == 21 else max(play_on(*hand), double(*hand))

    start = (2 * pair, False, unseen)
    split = 2 * sum(chance * split_hand(card, rest) for card, chance, rest in _draws(unseen))
    return {"stand": stand(*start), "hit": hit(*start), "double": double(*start), "split": split}

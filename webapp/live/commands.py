"""What a seat's request asks of the engine."""

from webapp.engine.decide import Act, ChangeRules, Command, SeatBots, SetAway, Share
from webapp.engine.rules import read_rules
from webapp.engine.table import Table
from webapp.live.messages import Request
from webapp.text import InputError, Text


def command_for(table: Table, seat: int, request: Request, host: int | None) -> Command:
    """Raises InputError."""
    assert request.action not in ("set_settings", "check_count", "make_list")
    if request.action in ("set_rules", "set_timer") and seat != host:
        raise InputError("not_host", Text("Only the host can change that."))
    match request.action:
        case "set_rules":
            return ChangeRules(read_rules(request.rules or {}, base=table.rules))
        case "set_bots":
            return SeatBots(_given(request.bots, Text("Give the number of bots.")))
        case "set_timer" | "leave" | "return" if not table.shared:
            raise InputError("not_shared", Text("That is only for a table that is shared with friends."))
        case "set_timer":
            return Share(_given(request.seconds, Text("Give the seconds for a turn.")))
        case "leave" | "return":
            return SetAway(seat, request.action == "leave")
        case "bet" if request.amounts is not None:
            if request.amount is not None:
                raise InputError(
                    "bad_message", Text("A bet takes one amount or a list of amounts, not both.")
                )
            return Act(seat, "bet", request.amounts)
        case "bet":
            problem = Text("A bet needs an amount, in hundredths of a chip.")
            return Act(seat, "bet", _given(request.amount, problem))
    return Act(seat, request.action)


def _given(value: int | None, problem: Text) -> int:
    if value is None:
        raise InputError("bad_message", problem)
    return value

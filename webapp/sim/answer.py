"""A report as the API and `--json` give it."""

from dataclasses import asdict
from typing import Literal

from webapp.engine.count import SYSTEMS
from webapp.sim.model import Setup
from webapp.sim.report import RunReport

ListUsed = Literal["published", "generated"] | None


def answer_of(setup: Setup, report: RunReport) -> dict[str, object]:
    """An unbalanced system has no true count, so its rows go under another name."""
    figures = asdict(report)
    kind = "true_count" if SYSTEMS[setup.system].balanced else "running_count"
    rows = [{kind: row.pop("count"), **row} for row in figures.pop("by_count")]
    figures["index_list"] = _list_used(setup)
    return figures | {"by_true_count": [], "by_running_count": [], f"by_{kind}": rows}


def _list_used(setup: Setup) -> ListUsed:
    if setup.awaits_list:
        return "generated"
    if not (indices := setup.index_list):
        return None
    return "published" if indices.is_published else "generated"

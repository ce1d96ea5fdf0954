"""The lesson plans. A room stores its place as an index, so steps may be added only at the end."""

from webapp.classroom.plans.counting import COUNTING
from webapp.classroom.plans.soft_and_hard import SOFT_AND_HARD
from webapp.classroom.steps import Plan
from webapp.text import InputError, Text

PLANS = {plan.key: plan for plan in (SOFT_AND_HARD, COUNTING)}


def plan_named(key: str) -> Plan:
    if key not in PLANS:
        raise InputError("no_such_plan", Text("There is no such lesson plan."))
    return PLANS[key]

"""The small changes that the editor sends. Each fits any revision, and does nothing the second time."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from webapp.classroom.lesson import Lesson, LessonStep
from webapp.lessons.editing.values import head_values, read_head, read_step, step_values
from webapp.lessons.plain_form import MOST_STEPS, TOO_MANY_STEPS, Table
from webapp.text import InputError, Language, Text

Obstacle = Literal["clash", "gone"]
"""Another tab has changed the same field, or removed the step."""

_FIXED = {"id", "type"}
_NOT_A_FIELD = Text("That cannot be changed.")


class Reword(Struct, frozen=True, forbid_unknown_fields=True, tag="reword"):
    step: str | None
    """None for the lesson's own title, summary and aims."""
    values: Table
    was: Annotated[list[Table], Meta(max_length=20)]
    """What the tab saw in those fields, and whatever it has sent since without hearing back."""
    joins: int | None = None
    """The revision that the same burst of typing made."""

    def applied(self, lesson: Lesson, language: Language) -> Lesson | Obstacle:
        now = self._fields_in(lesson, language)
        if now is None:
            return "gone"
        changed = self._with(self.values, lesson, language)
        if self._fields_in(changed, language) == now:
            return lesson
        return changed if any(self._holds(each, lesson, language) for each in self.was) else "clash"

    def _holds(self, values: Table, lesson: Lesson, language: Language) -> bool:
        """By writing them, since what was typed is tidied on its way in."""
        try:
            written = self._with(values, lesson, language)
        except InputError:
            return False
        return self._fields_in(written, language) == self._fields_in(lesson, language)

    def _fields_in(self, lesson: Lesson, language: Language) -> Table | None:
        if self.step is None:
            return head_values(lesson, language)
        return next((step_values(each, language) for each in lesson.steps if each.id == self.step), None)

    def _with(self, values: Table, lesson: Lesson, language: Language) -> Lesson:
        fields = self._fields_in(lesson, language) or {}
        if not values.keys() <= fields.keys() - _FIXED:
            raise InputError("bad_lesson", _NOT_A_FIELD)
        if self.step is None:
            return read_head(lesson, fields | values)
        steps = (read_step(fields | values) if each.id == self.step else each for each in lesson.steps)
        return structs.replace(lesson, steps=tuple(steps))


class Add(Struct, frozen=True, forbid_unknown_fields=True, tag="add"):
    step: Annotated[str, Meta(min_length=1)]
    """The tab draws the id at random, so no removed step had it, and a repeat finds the step there."""
    values: Table
    after: str | None
    """None puts it first. If that step has gone, it goes last."""

    def applied(self, lesson: Lesson, language: Language) -> Lesson:
        step = read_step(self.values | {"id": self.step})
        if step.id != self.step:
            raise InputError("bad_lesson", _NOT_A_FIELD)
        if any(each.id == step.id for each in lesson.steps):
            return lesson
        if len(lesson.steps) >= MOST_STEPS:
            raise InputError("lesson_full", TOO_MANY_STEPS)
        return _placed(lesson, step, self.after)


class Move(Struct, frozen=True, forbid_unknown_fields=True, tag="move"):
    step: str
    after: str | None

    def applied(self, lesson: Lesson, language: Language) -> Lesson:
        steps = {each.id: each for each in lesson.steps}
        if self.step not in steps or self.after == self.step or self.after not in (None, *steps):
            return lesson
        return _placed(_without(lesson, self.step), steps[self.step], self.after)


class Remove(Struct, frozen=True, forbid_unknown_fields=True, tag="remove"):
    step: str
    was: Table = {}
    """Its fields as the tab saw them, so that words which the teacher has not seen do not go with it."""

    def applied(self, lesson: Lesson, language: Language) -> Lesson:
        for now in (step_values(each, language) for each in lesson.steps if each.id == self.step):
            if step_values(read_step(now | self.was | {"id": self.step}), language) != now:
                problem = Text("Another tab has just changed this step, so it was not removed.")
                raise InputError("changed_meanwhile", problem)
        return _without(lesson, self.step)


class Undo(Struct, frozen=True, forbid_unknown_fields=True, tag="undo"):
    revision: int
    """The one that the tab shows. At any other it does nothing, so it undoes nothing unseen or twice."""


class Redo(Undo, frozen=True, tag="redo"):
    pass


Edit = Reword | Add | Move | Remove
Change = Edit | Undo | Redo


def _without(lesson: Lesson, step_id: str) -> Lesson:
    return structs.replace(lesson, steps=tuple(each for each in lesson.steps if each.id != step_id))


def _placed(lesson: Lesson, step: LessonStep, after: str | None) -> Lesson:
    ids = [None, *(each.id for each in lesson.steps)]
    place = ids.index(after) if after in ids else len(lesson.steps)
    return structs.replace(lesson, steps=(*lesson.steps[:place], step, *lesson.steps[place:]))

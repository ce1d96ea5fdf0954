"""Every lesson, in the order in which to take them."""

from webapp.lessons.builtin import counting, how_to_play, soft_and_hard

LESSONS = {lesson.slug: lesson for lesson in (how_to_play.LESSON, soft_and_hard.LESSON, counting.LESSON)}

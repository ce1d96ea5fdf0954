"""An assigned shoe. A question's key is what was decided and its turn, as in "play:hard 16:T#7"."""

from webapp.questions.chart_hands import ChartPlace
from webapp.school.tasks import ShoeTask
from webapp.text import Text
from webapp.text.numbers import signed


def question_title(task: ShoeTask, key: str) -> Text:
    match key.partition("#")[0].split(":"):
        case ["play", hand, up]:
            return ChartPlace(hand, up).label
        case ["bet", count]:
            return Text("A bet at a true count of %(count)s", count=signed(int(count)))
        case ["count"]:
            return Text("Running count")
    return task.title

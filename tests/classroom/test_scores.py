"""A student has one score, wherever it is shown."""

import re


def score(room, student):
    """Right and answered, on which the phone, the console, the report and the spreadsheet must agree."""
    you = student.catch_up().you
    [row] = (row for row in room.rows() if row["name"] == you["name"])
    [line] = (
        line for line in room.teacher.catch_up().room["console"]["roster"] if line["name"] == you["name"]
    )
    printed = re.search(rf"{you['name']}</bdi></th>\s*<td>(\d+) of (\d+)", room.fetch("report")).groups()
    assert (str(you["score"]), str(you["out_of"])) == (row["right"], row["answered"]) == printed
    assert line["score"] == you["score"]
    return you["score"], you["out_of"]


def test_a_question_that_is_skipped_before_its_reveal_counts_nowhere(room, teacher):
    ada = room.join("Ada")
    teacher.do("follow", plan="soft-and-hard")
    teacher.do("go", step=3)
    ada.answer("soft")
    teacher.next(2)
    ada.answer("soft")
    assert score(room, ada) == (1, 1)
    teacher.do("onward")
    assert score(room, ada) == (1, 1)
    assert len(room.rows("questions.csv")) == 1


def test_a_step_that_is_run_again_counts_each_question_once(room, teacher):
    ada, bo = room.join("Ada"), room.join("Bo")
    teacher.do("follow", plan="soft-and-hard")
    for answers in {ada: "hard"}, {ada: "soft", bo: "soft"}:
        teacher.do("go", step=3, again=True)
        for student, answer in answers.items():
            student.answer(answer)
        teacher.next()
    assert (score(room, ada), score(room, bo)) == ((0, 1), (1, 1))
    assert [(row["answered"], row["right"]) for row in room.rows("questions.csv")] == [("2", "1")]


def test_a_reopened_room_goes_on_with_its_check(room, teacher):
    ada = room.join("Ada")
    teacher.do("follow", plan="soft-and-hard")
    for _ in range(2):
        ada.answer(teacher.next()["question"]["choices"][0][0])
    asked = teacher.room["question"]
    teacher.do("end")
    teacher.do("reopen")
    assert teacher.next()["question"] == asked
    assert ada.catch_up().you["answer"] == asked["choices"][0][0]
    while teacher.next_step["kind"] == "ask":
        ada.answer(teacher.next()["question"]["choices"][0][0])
    teacher.do("end")
    teacher.do("reopen")
    assert teacher.next()["step"]["title"] == "An ace is 11 or 1"
    assert [row["check"] for row in room.rows("questions.csv")] == ["before"] * 7


def test_the_checks_stay_out_of_the_score_and_reach_a_phone_only_after_the_lesson(room, teacher):
    ada = room.join("Ada")
    room.run_check("before", {ada: 2})
    room.run_check("before", {ada: 5})
    room.run_check("after", {ada: 6})
    assert score(room, ada) == (0, 0)
    assert len(room.rows("questions.csv")) == 14
    assert not [message for message in ada.heard if "checks" in message]
    teacher.do("end")
    assert ada.catch_up().you["checks"] == [["Soft and hard hands", {"asked": 7, "before": 2, "after": 6}]]


def test_a_second_plan_leaves_the_first_ones_title_and_checks_alone(room, teacher):
    ada = room.join("Ada")
    for plan, before, after in ("soft-and-hard", 0, 7), ("counting", 1, 2):
        teacher.do("follow", plan=plan)
        teacher.do("go", step=1)
        room.run_check("before", {ada: before}, plan)
        room.run_check("after", {ada: after}, plan)
    page = room.fetch("report")
    assert "<h1>Soft and hard hands</h1>" in page
    assert "Followed by: Why counting works" in page
    assert "went from 0% before the lesson to 100% after it" in page
    [row] = room.rows()
    columns = "right_before", "right_after", "right_before_2", "right_after_2"
    assert [row[name] for name in columns] == ["0", "7", "1", "2"]


def test_the_checks_are_paired_in_the_order_in_which_they_were_asked(room, teacher):
    ada = room.join("Ada")
    teacher.do("follow", plan="counting")
    teacher.do("go", step=0)
    teacher.start("checks", topic="counting", when="after")
    ada.answer("worse")
    teacher.next()
    teacher.do("go", step=0)
    ada.answer("same")
    [row] = room.rows()
    assert (row["check_questions"], row["right_before"], row["right_after"]) == ("1", "0", "1")

import tomllib

import pytest
from click.testing import CliRunner

from tests.support.servers import soft17
from webapp.cli.lesson import lesson

KEYS = [
    *("soft-and-hard", "counting", "chances", "why-the-house-wins"),
    *("learn/how-to-play", "learn/soft-and-hard", "learn/counting"),
]


def run(*arguments):
    return CliRunner().invoke(lesson, arguments)


def test_the_list_has_every_key():
    assert [line.split()[0] for line in run("list").stdout.splitlines()] == KEYS


@pytest.mark.parametrize("key", KEYS)
def test_an_exported_lesson_starts_with_its_title_and_passes_the_check(key, tmp_path):
    (file := tmp_path / "lesson.toml").write_bytes(run("export", key).stdout_bytes)
    assert next(iter(tomllib.loads(file.read_text("utf-8")))) == "title"
    checked = run("check", str(file))
    assert (checked.exit_code, checked.stdout[:10]) == (0, "No faults.")


@pytest.mark.parametrize("arguments", [["export", "poker"], ["check", "no-such-file"], ["check", "."], []])
def test_a_wrong_key_or_file_exits_2(arguments):
    assert run(*arguments).exit_code == 2


def test_a_faulty_file_exits_2_with_a_line_for_each_fault(tmp_path):
    (file := tmp_path / "bad.toml").write_text(
        'title = "A"\n[[step]]\ntype = "demo"\nrounds = 0\nstack = "ZZ"'
    )
    done = soft17("lesson", "check", str(file))
    assert (done.returncode, done.stdout) == (2, "")
    assert [line.split(": ")[1:3] for line in done.stderr.splitlines()] == [
        ["Step 1 (line 2)", "rounds"],
        ["Step 1 (line 2)", "stack"],
    ]

"""The manual's links lead somewhere, and its commands work."""

import re
import shlex
from urllib.parse import urlsplit

import pytest

from scripts import translate
from tests.support.servers import ROOT, soft17

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
TEXTS = {page: page.read_text("utf-8") for page in PAGES}
EVERYTHING = "\n".join(TEXTS.values())
SESSIONS = [
    example
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", EVERYTHING)
    for example in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)
]


def links(page):
    found = re.findall(r'\]\(([^)\s]+)\)|src="([^"]+)"', TEXTS[page])
    return [link for link in (urlsplit("".join(each)) for each in found) if not link.scheme]


def anchors(page):
    headings = re.findall("(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def curl(server, words):
    url = urlsplit(next(word for word in words if word.startswith("http")))
    body = words[words.index("-d") + 1] if "-d" in words else None
    return server.request("POST" if body else "GET", url.path, body)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for link in links(page):
        target = page.parent / link.path if link.path else page
        assert target.exists(), link.geturl()
        assert not link.fragment or link.fragment in anchors(target), link.geturl()


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {ROOT / link.path for link in links(PAGES[0])} == set()


@pytest.mark.parametrize(("command", "shown"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_a_command_prints_what_is_shown(server, command, shown):
    program, *words = shlex.split(command)
    printed = {"soft17": lambda: soft17(*words).stdout, "curl": lambda: curl(server, words).text}[program]()
    assert printed.strip() == shown.strip()


@pytest.mark.parametrize("command", re.findall(r"(?m)^curl .*127\.0\.0\.1:8017.*", EVERYTHING))
@pytest.mark.slow
def test_a_request_is_answered(server, command):
    assert curl(server, shlex.split(command)).status == 200


def test_the_examples_were_found():
    assert {command.split()[0] for command, _ in SESSIONS} == {"soft17", "curl"}


def test_every_flag_exists():
    """Commands shown without their output are patterns, or run for minutes, or for ever."""
    shown = {}
    for name, rest in re.findall(r"(?m)(?:^|`)soft17 \[?((?:rooms |lesson )?[a-z]*)([^`\n]*)", EVERYTHING):
        shown.setdefault(name or "serve", set()).update(re.findall(r"--[a-z0-9-]+", rest))
    assert {"serve", "simulate", "rooms delete"} <= shown.keys()
    for name, flags in shown.items():
        helped = soft17(*name.split(), "--help")
        assert helped.returncode == 0, name
        assert flags - set(re.findall(r"--[a-z0-9-]+", helped.stdout)) == set(), name


def test_every_script_that_is_named_exists():
    named = set(
        re.findall(r"(?<![\w/.])(?:scripts|benchmarks|examples|deploy|tests|\.ci)/[\w/.@-]*\w", EVERYTHING)
    )
    assert "scripts/start" in named
    assert [name for name in named if not (ROOT / name).exists()] == []
    assert set(re.findall(r"scripts\.translate (\w+)", EVERYTHING)) <= translate.main.commands.keys()

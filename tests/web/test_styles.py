"""Ways of writing a style that work in the tests' browser, and fail on a phone."""

import re

import pytest

from webapp import paths

SHEETS = {sheet: sheet.read_text("utf-8") for sheet in paths.STATIC.glob("css/**/*.css")}
FOR_A_MOUSE = re.compile(r"@media \(hover: hover\) \{(?:[^{}]*\{[^{}]*\})*\s*\}")


@pytest.mark.parametrize(
    "trap",
    [
        pytest.param(r":hover", id="a phone keeps :hover on what was tapped, which then looks chosen"),
        pytest.param(r":has\([^{]*:empty", id="WebKit does not look again when the element fills"),
        pytest.param(r"text-decoration: \w+ ", id="WebKit drops the shorthand with a thickness"),
    ],
)
def test_no_sheet_falls_into(trap):
    assert SHEETS
    assert [sheet.name for sheet, text in SHEETS.items() if re.search(trap, FOR_A_MOUSE.sub("", text))] == []

"""What each drill declares for its page."""

import msgspec
import pytest

from tests.support.servers import ROOT
from webapp.drills.catalogue import DRILLS
from webapp.drills.setup import DrillOptions, DrillSetup


@pytest.mark.parametrize("name", DRILLS)
def test_its_scene_exists_and_every_choice_is_one_that_the_server_takes(name):
    drill = DRILLS[name]
    assert not drill.scene or (ROOT / f"static/js/pages/drill/scenes/{drill.scene}.js").is_file()
    for field in drill.options:
        for value, _label in field.choices:
            assert getattr(msgspec.convert({field.name: value}, DrillOptions), field.name) == value


@pytest.mark.parametrize(
    ("name", "setup", "shortcuts"),
    [
        ("total", DrillSetup(), "SH"),
        ("true-count", DrillSetup(), ""),
        ("strategy", DrillSetup(cells="hard 16:T"), "DPRHS"),
        ("strategy", DrillSetup(cells="hard 16:T,insurance:A", table="t"), "INDPRHS"),
        ("index-plays", DrillSetup(), "INDPRHS"),
    ],
)
def test_its_buttons_cover_what_it_can_ask(name, setup, shortcuts):
    assert "".join(key.shortcut for key in DRILLS[name].controls(setup).keys) == shortcuts

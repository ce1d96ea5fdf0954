"""Sounds are off until asked for. They are measured by playing them into a buffer."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.pages import SOFT_17

RATE = 44100
SWITCH = "Sounds of cards and chips"
# For each sound, the seconds that it may last, and the hertz between which half of its energy is passed.
SOUNDS = {
    "card": (0.2, 500, 3500),
    "flip": (0.15, 900, 4500),
    "chip": (0.06, 2200, 5400),
    "chips": (0.3, 2200, 5400),
    "sweep": (0.45, 900, 2200),
    "shuffle": (0.9, 1500, 3500),
}

# Its clock stands still, so whatever is asked of it is asked at once.
_RECORDER = f"""window.made = [];
window.AudioContext = class extends OfflineAudioContext {{
  constructor() {{
    super(1, 2 * {RATE}, {RATE});
    this.byPress = navigator.userActivation.isActive;
    made.push(this);
  }}
  async resume() {{ this.awake = true; }}
  async suspend() {{ this.awake = false; }}
}};
let seed = 17;
Math.random = () => (seed = seed * 48271 % 2147483647) / 2147483647;"""
_PLAY = """async (names) => {
  const { sound } = await import(new URL("../../js/components/felt/sounds.js", document.styleSheets[0].href));
  names.forEach((name) => sound(name));
}"""


@pytest.fixture
def table(visit):
    visitor = visit("/about")
    visitor.page.add_init_script(_RECORDER)
    visitor.page.goto("/")
    return visitor.ready()


@pytest.fixture
def listening(table):
    """Sounds are on, and none has been played since the page was loaded."""
    table.tab("Options").page.get_by_label(SWITCH).check()
    table.page.reload()
    return table.ready().tab("Options")


def heard(table, *names):
    table.page.evaluate(_PLAY, names)
    samples = "async () => (await made[0].startRendering()).getChannelData(0).join()"
    return np.array(table.page.evaluate(samples).split(","), dtype=float)


def seconds(samples):
    return np.flatnonzero(abs(samples) > 0.001)[-1] / RATE


def test_there_is_no_audio_until_the_switch_which_plays_a_chip(table):
    table.tab("Options").page.evaluate(_PLAY, list(SOUNDS))
    assert table.page.evaluate("made.length") == 0
    table.page.get_by_label(SWITCH).check()
    assert 0.005 < seconds(heard(table)) < SOUNDS["chip"][0]


def test_the_speaker_in_the_bar_is_the_same_switch(table):
    speaker, option = (
        table.page.get_by_role("switch", name="Sounds", exact=True),
        table.page.get_by_label(SWITCH),
    )
    speaker.check()
    expect(option).to_be_checked()
    assert heard(table).any()
    table.tab("Options")
    option.uncheck()
    expect(speaker).not_to_be_checked()


def test_after_a_reload_the_audio_waits_for_a_press_or_a_key(listening):
    expect(listening.page.get_by_label(SWITCH)).to_be_checked()
    listening.page.reload()
    listening.ready().page.evaluate(_PLAY, ["card"])
    assert listening.page.evaluate("made.length") == 0
    listening.keys("h")
    assert listening.page.evaluate("made.map((audio) => audio.byPress && audio.awake)") == [True]


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_short_and_quiet_and_in_its_range(listening, name):
    samples, (longest, lowest, highest) = heard(listening, name), SOUNDS[name]
    energy = np.cumsum(abs(np.fft.rfft(samples)) ** 2)
    middle = np.fft.rfftfreq(len(samples), 1 / RATE)[np.searchsorted(energy, energy[-1] / 2)]
    assert 0.02 < abs(samples).max() < 0.2
    assert seconds(samples) < longest
    assert lowest < middle < highest


def test_a_deal_is_heard(listening):
    listening.page.goto(SOFT_17)
    assert heard(listening.ready().press("Deal Hit").ready()).any()


def test_many_at_once_make_no_bang_and_no_backlog(listening):
    samples = heard(listening, *list(SOUNDS) * 30)
    assert abs(samples).max() < 0.25
    assert seconds(samples) < 1.3


def test_a_hidden_tab_is_silent(listening):
    listening.page.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }); }")
    assert not heard(listening, *SOUNDS).any()


def test_switching_off_stops_the_audio(listening):
    listening.page.get_by_label(SWITCH).uncheck()
    assert not heard(listening, *SOUNDS).any()
    assert listening.page.evaluate("made[0].awake") is False

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from tests.support.servers import ENDLESS_LIST_IN_A_COMMAND, PATIENCE, SOFT17, soft17
from tests.support.simulations import run_of, simulated


def test_the_table_for_people_shows_the_runs_figures():
    done = soft17("simulate", "--rounds", "2e7", "--seed", "3", "--sit-out-below", "2")
    report = simulated(run_of(20_000_000, seed=3, sit_out_below=2))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("20,000,000 rounds, seed 3. The player has the edge.")
    assert f"{report.ev_per_round:+.5f} +/- {report.standard_error:.5f}" in done.stdout
    assert re.search(r"\+2 +6\.\d\d% +\+0\.\d\d% +0\.\d\d% +1\n", done.stdout)


@pytest.mark.parametrize(
    ("system", "name"), [("hi-lo", "Published list for Hi-Lo"), ("ko", "Worked out for these rules and KO")]
)
def test_the_table_names_the_list_of_index_plays_that_it_followed(system, name):
    done = soft17("simulate", "--rounds", "1e6", "--seed", "3", "--indices", "--system", system)
    report = simulated(run_of(1_000_000, seed=3, indices=True, system=system))
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(f"Index plays +{name}", done.stdout)
    assert f"{report.ev_per_round:+.5f} +/-" in done.stdout


def test_a_short_run_gives_no_verdict_and_no_advice():
    """By luck, this flat bettor is more than two standard errors ahead."""
    shown = soft17("simulate", "--rounds", "1000", "--seed", "35").stdout
    won, error = map(float, re.search(r"Expectation +(\S+) \+/- (\S+)", shown).groups())
    assert won > 2 * error
    assert "Too close to call" in shown
    for figure in "N0, in rounds", "SCORE", "Risk of ruin":
        assert re.search(f"{figure} +Too early to tell", shown)


def test_flags_take_a_decimal_comma_and_a_payout_with_a_slash():
    def answer(share, pays, ramp):
        flags = ("--reshuffle-below", share, "--blackjack-pays", pays, "--ramp", ramp)
        return json.loads(soft17("simulate", "--rounds", "1000", "--seed", "1", "--json", *flags).stdout)

    assert answer("0,5", "6/5", "0:0,5; 1:2") == answer("0.5", "6:5", "0:0.5,1:2")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--ramp 1:1,2", '"2" is not a count and its units'),
        ("--rounds 1e12", "to 100,000,000,000"),
        ("--rounds -5", "from 1,000"),
        ("--rounds 1.000", '(--rounds) must be a whole number, not "1.000"'),
        ("--rounds 10,00", "must be a whole number"),
        ("--rounds 1.2345e3", "must be a whole number"),
        ("--sit-out-below −61", "from -60 to 60"),
        ("--reshuffle-below 1,000", '"1,000" could mean 1 or 1000'),
        ("--max-bet 250,00", "written in hundredths"),
        ("--ramp 1:1,2:2,5", "With decimal commas, set the steps apart like 1:0,5; 2:1,5"),
        ("--workers 0", "--workers"),
        ("--system red-7 --indices --strategy copy-dealer", "need that strategy"),
    ],
)
@pytest.mark.slow
def test_bad_input_is_refused_before_numba_is_loaded(flags, words):
    script = "import sys; sys.modules['numba'] = None; from webapp.cli import main; main()"
    command = [sys.executable, "-c", script, "simulate", *flags.split()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert words in done.stderr


def interrupted(flags, once_shown, then_shown=b"", program=SOFT17):
    """What the command prints on a terminal's Ctrl+C."""
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    screen, terminal = os.openpty()
    command, environment = [*program, "simulate", *flags.split()], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        while not re.search(once_shown, shown):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while then_shown not in shown:
            shown += os.read(screen, 4096)
        printed = process.stdout.read()
    os.close(screen)
    assert process.returncode == 130
    return printed


def test_a_terminal_shows_progress_and_ctrl_c_gives_the_result_so_far():
    answer = json.loads(interrupted("--rounds 1e10 --seed 5 --json", b",000,000 rounds", b"stopped after"))
    assert answer["ev_per_round"] == simulated(run_of(answer["rounds"], seed=5)).ev_per_round


@pytest.mark.slow
def test_a_terminal_shows_a_list_being_made_and_ctrl_c_gives_it_up(own_lists):
    program = sys.executable, "-c", f"{ENDLESS_LIST_IN_A_COMMAND}from webapp.cli import main; main()"
    under_way = rb"Working out the index plays.* [1-9]\d?%"
    assert interrupted("--indices --system ko", under_way, program=program) == b""

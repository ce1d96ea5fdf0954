import csv
import re
from contextlib import ExitStack
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, PROJECTOR, SIDEWAYS
from tests.browser.translation import unmarked
from tests.support.servers import ENDLESS_LIST_IN_A_SERVER, Server
from webapp.jobs.places import MOST_RUNS
from webapp.lab.studies import EXPERIMENTS

ENDLESS = "/lab?experiment=counting&rounds=1000000000"


def short_run(name):
    return (
        f"/lab?experiment={name}&seed=1&{'players=20' if name in ('ruin', 'martingale') else 'rounds=200000'}"
    )


def finished(lab):
    expect(lab.find(".experiment")).to_have_attribute("data-state", "ended")
    return lab


def saved(lab, button):
    with lab.page.expect_download() as download:
        lab.page.get_by_role("button", name=button).first.click()
    return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8-sig")


def test_a_class_predicts_watches_and_is_told(visit):
    lab = visit("/lab", moving=True)
    lab.page.get_by_role("link", name="Does counting work?").click()
    expect(lab.find(".empty")).to_be_visible()
    lab.page.get_by_role("radio", name="Neither").check()

    expect(lab.press("Run").find(".verdict")).to_contain_text("Too early to tell")
    expect(lab.find(".outcome")).to_be_hidden()

    expect(finished(lab).find(".done")).to_have_text("100,000,000")
    expect(lab.find(".verdict")).to_contain_text("flat bets lose and the counter wins")
    expect(lab.find(".outcome")).to_have_text("That is not what you predicted.")
    expect(lab.find(".spoken")).to_contain_text("the counter wins")


def test_the_address_of_a_run_repeats_it_and_run_deals_new_cards(visit):
    lab = visit("/lab?experiment=soft-hands&rounds=2000000")
    lab.page.get_by_role("radio", name="Copying the dealer").check()
    expect(finished(lab.press("Run")).find(".outcome")).to_have_text("You predicted it.")
    address, figures = lab.page.url, lab.find(".plots").text_content()

    assert finished(visit(address)).find(".plots").text_content() == figures
    assert finished(lab.press("Run")).find(".plots").text_content() != figures


def test_stop_keeps_the_figures_so_far_and_a_double_click_starts_one_run(visit):
    lab, sockets = visit(ENDLESS), []
    lab.page.on("websocket", lambda socket: sockets.append(socket))
    lab.button("Run").dblclick(force=True)
    expect(lab.find(".verdict")).to_be_visible()

    with sockets[0].expect_event("close"):
        lab.press("Stop")

    expect(lab.find(".status")).to_have_text("Stopped early.")
    expect(lab.find(".plot svg").first).to_be_visible()
    assert len(sockets) == 1


def test_a_lost_server_is_reported_and_the_run_goes_on_once_it_is_back(visit, tmp_path):
    with Server(tmp_path) as server:
        lab = visit("/lab?experiment=counting&rounds=20000000", server=server, moving=True)
        expect(lab.press("Run").find(".verdict")).to_be_visible()
        address = lab.page.url
        server.kill()
        expect(lab.find(".status")).to_have_text("No connection. Reconnecting…")
        expect(lab.find(".verdict")).to_be_visible()
        server.start()
        expect(lab.find(".status")).to_have_text(f"Finished, with seed {address.split('seed=')[1]}.")
        expect(lab.find(".done")).to_have_text("20,000,000")


def test_a_run_in_the_queue_shows_its_place_and_one_that_is_shared_says_so(visit, own_server):
    path = "/api/page/lab/socket?experiment=reshuffle&rounds=1000000000"
    with ExitStack() as stack:
        for seed in range(MOST_RUNS + 1):
            stack.callback(own_server.open_socket(f"{path}&seed={seed}", {}).shutdown)
        labs = [visit("/lab?experiment=counting&rounds=10000", server=own_server) for _ in range(2)]
        for lab in labs:
            expect(lab.press("Run").find(".status")).to_contain_text("You are number 2 in the queue.")
    for lab in labs:
        expect(lab.find(".status")).to_contain_text("Others ran it with you")
    assert labs[0].page.url == labs[1].page.url


def test_too_early_to_tell_offers_more_rounds_until_it_can_tell(visit):
    lab = finished(visit("/lab?experiment=counting&rounds=100000&seed=1"))
    expect(lab.find(".verdict")).to_contain_text("Too early to tell")

    lab.button("Try 1,000,000 rounds").dblclick()
    expect(lab.find(".done")).to_have_text("1,000,000")
    finished(lab).press_one("Try 10,000,000 rounds")

    expect(lab.find(".done")).to_have_text("10,000,000")
    expect(lab.find(".verdict")).to_contain_text("the counter wins")
    expect(finished(lab).find(".more")).to_be_hidden()
    assert lab.page.url.endswith("rounds=10000000&seed=1")


def test_two_set_ups_are_compared_and_a_bad_one_loses_nothing(visit):
    lab = visit("/lab?experiment=compare&rounds=2000000")
    a, b = (lab.page.get_by_role("group", name=f"Set-up {side}") for side in "AB")
    a.locator("summary").click()
    a.get_by_label("Blackjack pays", exact=False).select_option(label="6:5")
    b.get_by_label("Bet ramp").fill("1:1, 3")
    b.get_by_label("Sit out below").fill("−1")
    expect(lab.press("Run").page.get_by_role("alert")).to_contain_text('Set-up B: "3" is not a count')

    b.get_by_label("Bet ramp").fill("1:1, 3:8")
    expect(lab.press("Run").find(".status")).to_contain_text("Finished")

    expect(lab.find(".verdict")).to_have_text("Set-up B has the better expectation.")
    expect(lab.page.get_by_role("row", name="Rounds played The share")).to_contain_text(
        re.compile(r"100%7\d%")
    )
    assert re.findall(r"([ab]\.\w+)=", lab.page.url) == ["a.blackjack_pays", "b.ramp", "b.sit_out_below"]
    lab.page.reload()
    expect(finished(lab).find(".terms").first).to_contain_text("Blackjack pays 6 to 5")
    b.get_by_label("Bet ramp").fill("")
    expect(lab.find(".verdict")).to_be_hidden()


def test_a_set_up_edited_during_a_run_never_stands_above_its_results(visit):
    lab = visit("/lab?experiment=compare&rounds=1000000000&seed=1")
    ramp = lab.page.get_by_label("Bet ramp").last
    expect(lab.find(".verdict")).to_be_visible()

    ramp.fill("1:1,3:20")
    expect(finished(lab).page.get_by_text("The set-ups have changed")).to_be_visible()
    for result in ".verdict", ".plots", ".figures", ".run-link", ".save-figures":
        expect(lab.find(result)).to_be_hidden()

    lab.press_one("Back to the last run")
    expect(ramp).to_have_value("1:1,2:2,3:4,4:6,5:8")
    expect(lab.find(".verdict")).to_be_visible()
    figures = lab.find(".figures").text_content()
    assert (
        finished(visit(lab.find(".run-link").get_attribute("href"))).find(".figures").text_content()
        == figures
    )


def test_figures_are_saved_as_csv_and_charts_as_svg(visit):
    lab = finished(visit(short_run("compare")))

    name, text = saved(lab, "Save CSV")
    rows = list(csv.DictReader(text.splitlines()))
    assert (name, rows[0]["value"]) == ("soft17-compare-1.csv", lab.find(".run-link").get_attribute("href"))
    figure = next(row for row in rows if (row["series"], row["y_name"]) == ("Set-up A", "Expectation"))
    point = next(row for row in rows if (row["series"], row["x"]) == ("Set-up A", "200000"))
    for column in "value", "low", "high":
        assert float(point[column]) == pytest.approx(float(figure[column]))
    assert f"{abs(float(figure['value'])):.2f}" in lab.find(".evidence").text_content()

    name, text = saved(lab, "Save as SVG")
    assert name == "soft17-compare-1-1.svg"
    assert "Set-up B" in "".join(ElementTree.fromstring(text).itertext())


def test_a_double_click_saves_one_file(visit):
    lab, names = finished(visit(short_run("counting"))), []
    lab.page.on("download", lambda download: names.append(download.suggested_filename))
    lab.button("Save CSV").dblclick()
    with lab.page.expect_download(lambda download: download.suggested_filename.endswith(".svg")):
        lab.page.get_by_role("button", name="Save as SVG").first.click()
    assert names == ["soft17-counting-1.csv", "soft17-counting-1-1.svg"]


@pytest.mark.parametrize(("language", "locale"), [("en", "en-US"), ("de", "de-DE"), ("it", "it-IT")])
def test_no_text_in_a_csv_file_passes_for_a_formula_or_a_number_under_any_separator(visit, language, locale):
    lab = visit("/lab", locale=locale)
    for name in EXPERIMENTS:
        lab.page.goto(f"{short_run(name)}&lang={language}" + "&b.ramp=-1:1;2:4" * (name == "compare"))
        with lab.page.expect_download() as download:
            finished(lab).find(".save-figures").click()
        texts = re.findall(r'"((?:[^"]|"")*)"', download.value.path().read_text(encoding="utf-8-sig"))
        pieces = {piece.strip() for text in texts for piece in re.split("[,;\t]", text)}
        assert {"chart", "link"} <= pieces
        assert [piece for piece in pieces if re.match(r"[-+=@]|[\d\W]+$", piece)] == []


def test_a_german_spreadsheet_gets_semicolons_and_decimal_commas(visit):
    def rows(locale, delimiter):
        _, text = saved(
            finished(visit("/lab?experiment=compare&rounds=6000000&seed=1&lang=en", locale=locale)),
            "Save CSV",
        )
        return [row["value"] for row in csv.DictReader(text.splitlines(), delimiter=delimiter)][1:]

    english, german = rows("en-US", ","), rows("de-DE", ";")
    assert any("." in value for value in english)
    assert german == [value.replace(".", ",") for value in english]
    assert all(re.fullmatch(r"[-+e.\d]*", value) for value in english)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_experiment_fits_every_screen(visit, name):
    lab = finished(visit(short_run(name)))
    for size in PHONE, SIDEWAYS, LAPTOP, PROJECTOR:
        lab.page.set_viewport_size({"width": size[0], "height": size[1]})
        sideways, down = lab.overflow()
        assert sideways == 0
        if size == PHONE:
            assert min(box["height"] for box in lab.boxes(".lab :is(.button, select, summary, a)")) >= 44
        elif size != SIDEWAYS and EXPERIMENTS[name].prediction:
            assert down == 0
    assert lab.smallest_text() >= 28


@pytest.mark.parametrize(
    "path", ["/lab", "/lab?experiment=ruin", short_run("counting"), short_run("compare")]
)
def test_the_lab_is_accessible(visit, path):
    lab = visit(path, PHONE)
    assert (finished(lab) if "seed" in path else lab).accessibility_faults() == []


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_text_is_marked(visit, bracketed, name):
    lab = finished(visit(f"{short_run(name)}&lang=eo", server=bracketed))
    expect(lab.find(".verdict")).to_contain_text("⟦")
    # A label that wraps is cut between its brackets, and the charts' tables hold the same words.
    lab.find(".chart-plot").evaluate_all("plots => plots.forEach((plot) => plot.remove())")
    assert unmarked(lab) == []


@pytest.mark.parametrize("own_server", [{"prelude": ENDLESS_LIST_IN_A_SERVER}], indirect=True)
def test_a_list_of_index_plays_is_made_with_progress_and_can_be_stopped(visit, own_lists, own_server):
    lab = visit("/lab?experiment=compare&rounds=1000&b.indices=true&b.system=ko", server=own_server)
    expect(lab.press("Run").find(".status")).to_contain_text(re.compile(r"Working out the index plays: \d+%"))
    expect(finished(lab.press("Stop")).find(".status")).to_be_empty()
    expect(lab.find(".empty")).to_be_visible()


def test_each_list_of_index_plays_is_named(visit):
    lab = visit("/lab?experiment=compare&rounds=1000&a.indices=true&b.indices=true&b.system=ko&seed=1")
    evidence = finished(lab).find(".evidence")
    expect(evidence).to_contain_text("Index plays in Set-up A: Published list for Hi-Lo")
    expect(evidence).to_contain_text("Index plays in Set-up B: Worked out for these rules and KO.")

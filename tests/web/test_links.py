import html

import pytest

from tests.support.histories import Sitting

ADDED = """
    igshid igsh mc_cid mc_eid si ref ref_src ref_url referrer referer s t _hsenc _hsmi __hstc hsCtaTracking
    mkt_tok msclkid trk trkInfo trackingId track source src feature utm_source utm_medium utm_campaign
    utm_content utm_term utm_id fbclid gclid gclsrc dclid gbraid wbraid gad_source srsltid _ga _gl yclid
    twclid ttclid li_fat_id mibextid sfnsn vero_id oly_enc_id ml_subscriber ck_subscriber_id _ke _kx epik
    s_cid sc_cid cid sid eid ocid cmpid ncid spm scm share_id share_source shared sender sent from via
    mode feed tab amp app usp authuser hl pli data sdata reserved xsdata clickparams ovuser context lor
    wt.mc_id pk_campaign mtm_campaign elqTrackId _branch_match_id rdt_cid is_from_webapp channel client
    campaign click_id device label lid land_id locale session state status token type user keyword qrcode
"""
PAGES = [
    *("/", "/strategy?decks=2", "/friends?decks=2", "/class?decks=2", "/join?code=CFHJKM", "/history"),
    *("/hand?cards=AS", "/learn", "/learn/soft-and-hard", "/drills", "/drills?drill=total"),
    *("/lab", "/lab?experiment=ruin&seed=1", "/lab?experiment=compare&seed=1"),
]
TRACKING = "&".join(f"{name}=x" for name in ADDED.split())


@pytest.mark.parametrize("page", PAGES)
def test_what_mail_and_chat_programs_add_changes_no_page(me, page):
    plain = me.client.get(page)
    assert plain.status_code == 200
    # In two halves, as only so many names of one link are compared.
    for half in (ADDED.split()[::2], ADDED.split()[1::2]):
        added = "".join(f"&{name}=x" for name in half)
        assert me.client.get(f"{page}{'' if '?' in page else '?'}{added}&si=again").text == plain.text


@pytest.mark.parametrize(
    "link",
    [
        f"/play?{TRACKING}&decks=2&max_hands=3",
        "/play?decks=2&amp;max_hands=3",
        "/play?decks=2&amp;amp;max_hands=3&amp;igshid=x",
        "/play?decks=2&amp%3Bmax_hands=3",
        "/play?decks=2&max_hands=3?utm_source=mail",
        "/play?rules=two-decks&max_hands=3",
        "/PLAY/?decks=2&max_hands=3",
    ],
    ids=lambda link: link[:50],
)
def test_a_link_keeps_its_rules_however_it_was_passed_on(me, link):
    opened = me.client.get(link)
    if opened.status_code == 308:
        opened = me.client.get(opened.location)
    rules = Sitting(me.lobby, opened.location.removeprefix("/table/")).state.view.rules
    assert (rules.decks, rules.max_hands) == (2, 3)


@pytest.mark.parametrize(
    ("link", "meant"),
    [
        *((f"{page}?deck=2", "decks") for page in ("/", "/play", "/strategy", "/friends", "/class", "/hand")),
        *((f"/play?{slip}=2", "decks") for slip in ("Decks", "dekcs", "decs", "fecks", "num_decks")),
        *((f"/drills?{slip}=on", "hit_soft_17") for slip in ("hit-soft-17", "hitSoft17", "soft17")),
        ("/play?igshid=x&amp;surender=late", "surrender"),
        ("/play?reshuffle=0.5", "reshuffle_below"),
        ("/play?maxbet=500", "max_bet"),
        ("/play?rule=european", "rules"),
        ("/play?stak=AS", "stack"),
        ("/play?sead=1", "seed"),
        ("/drills?dril=total", "drill"),
        ("/lab?experimnet=ruin", "experiment"),
        ("/lab?experiment=compare&b_decks=2", "b.decks"),
        ("/hand?card=AS", "cards"),
        ("/Join/?Code=CFHJKM", "code"),
        ("/history?mistake=true", "mistakes"),
        ("/learn/soft-and-hard?LANG=de", "lang"),
    ],
)
def test_a_near_miss_is_refused_with_the_right_name(me, link, meant):
    page = me.client.get(link)
    assert page.status_code == 400
    assert f"Did you mean {meant}?" in page.text


def test_a_page_that_cannot_stage_a_hand_does_not_pretend_to(me):
    page = me.client.get("/friends?stack=AS+9D")
    assert page.status_code == 400
    assert 'Only a link to /play takes "stack".' in html.unescape(page.text)


@pytest.mark.parametrize(
    ("typed", "proper"),
    [
        *((typed, "/join") for typed in ("/join/", "/Join", "/JOIN//", "/join.", "/join%20", "/join).")),
        ("/Join/?code=cfHJKM&si=x&lang=de", "/join?code=cfHJKM&lang=de"),
        ("/hand?cards=AS+6D&amp;decks=2", "/hand?cards=AS+6D&decks=2"),
        ("/Learn/Soft-And-Hard/", "/learn/soft-and-hard"),
        ("/Class/aB-_/?key=Kk_-", "/class/aB-_?key=Kk_-"),
        ("/Class/aB/Projector", "/class/aB/projector"),
        ("/History/aB/Rounds/3/", "/history/aB/rounds/3"),
        ("/Table/%5Cexample.test%3F%0D%0A/", "/table/%5Cexample.test%3F%0D%0A"),
    ],
)
def test_an_address_as_people_type_it_leads_to_the_page(me, typed, proper):
    led = me.client.get(typed)
    assert (led.status_code, led.location) == (308, proper)


@pytest.mark.parametrize("path", ["/.//example.test/", "/%5Cexample.test/", "/%2Fexample.test/", "/joint"])
def test_no_other_address_leads_anywhere(me, path):
    assert me.client.get(path).status_code == 404


def test_programs_are_held_to_exact_addresses_and_names(me):
    assert me.client.get("/API/v1/openapi.json").status_code == 404
    refused = me.client.post("/api/v1/tables", json={"rules": {"igshid": "x"}})
    assert (refused.status_code, refused.json["error"]["code"]) == (400, "unknown_rule")

"""A friend's link, and a shoe that is under way, outlive whatever is done to look after the database."""

from contextlib import closing

from tests.support.coaching import LocalOdds
from webapp.challenge.challenger import Challenger, Invitation
from webapp.challenge.shoes import Shoes
from webapp.store.opening import open_database
from webapp.store.progress import ProgressStore
from webapp.store.sqlite.salvage import salvage
from webapp.store.upkeep import abandoned
from webapp.store.upkeep.copying import back_up, restore

ADA, BEN = "a" * 64, "b" * 64
PAGE = 4096


def begin(place):
    with closing(open_database(place)) as database:
        ada = Challenger(ProgressStore(database, ADA), LocalOdds)
        ada.play(ada.start(1).id, 0, "bet", 1000)
        return ada.under_way()


def check_kept(place, shoe_try):
    with closing(open_database(place)) as database:
        ada, ben = (Challenger(ProgressStore(database, owner), LocalOdds) for owner in (ADA, BEN))
        assert ada.under_way() == shoe_try
        invitation = Invitation(Shoes.of(database).read_code(shoe_try.shoe), 1)
        assert ben.start(1, invitation).opening == shoe_try.opening


def test_a_backup_restores_them_into_the_other_kind_of_database(location, postgresql, tmp_path):
    shoe_try = begin(location)
    back_up(location, tmp_path / "copy.db")
    other = tmp_path / "new.db" if isinstance(location, str) else postgresql.new_database()
    restore(tmp_path / "copy.db", other)
    check_kept(other, shoe_try)


def test_salvage_keeps_them(tmp_path):
    shoe_try = begin(path := tmp_path / "soft17.db")
    path.write_bytes(bytes(PAGE) + path.read_bytes()[PAGE:])
    salvage(path, None)
    check_kept(path, shoe_try)


def test_clearing_away_what_was_never_used_keeps_them(tmp_path, monkeypatch):
    shoe_try = begin(path := tmp_path / "soft17.db")
    monkeypatch.setattr(abandoned, "NEWEST_KEPT", 0)
    monkeypatch.setattr(abandoned, "YOUNGEST_CLEARED_SECONDS", 0)
    with closing(open_database(path)) as database:
        abandoned.clear(database)
    check_kept(path, shoe_try)

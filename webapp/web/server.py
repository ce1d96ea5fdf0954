"""Starts the server, and stops it cleanly. The launcher has already let gevent patch the process."""

import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

import gevent
from gevent.event import Event

from webapp.classroom.room.rooms import Rooms
from webapp.exercises.simulations import materials
from webapp.jobs.odds import Odds
from webapp.jobs.warm_up import WarmUp
from webapp.live.lobby import Lobby
from webapp.store.errors import StorageError
from webapp.store.opening import locate, occupy
from webapp.store.rooms import RoomStore
from webapp.store.tables import TableStore
from webapp.store.upkeep.abandoned import keep_clearing
from webapp.web.addresses import EVERYWHERE
from webapp.web.app import create_app
from webapp.web.interfaces import interfaces
from webapp.web.lanes import open_lanes
from webapp.web.limits import RateLimiter
from webapp.web.services import Services
from webapp.web.transport.http_server import HttpServer, listen
from webapp.web.transport.proxies import Network


class StartError(Exception):
    """The server cannot start. The message is one line that says what to do."""


@dataclass(frozen=True, slots=True)
class Options:
    host: str
    port: int
    db: str | None
    rate_limit: bool
    public_url: str | None
    proxies: Sequence[Network]
    max_gb: float
    lessons_only: bool


@dataclass(frozen=True, slots=True)
class Started:
    url: str
    lan_urls: dict[str, str]
    """Each with the name of its network, the likeliest first."""
    database: str


def serve(
    options: Options, warm_up: WarmUp, ready: Callable[[Started], None], joined: Callable[[str, str], None]
) -> None:
    """Returns after SIGINT or SIGTERM, or once its terminal is closed.

    `joined` is told the address and the name of each network that the machine joins later.
    """
    host, rate_limit = options.host, options.rate_limit
    with _listen(host, options.port) as listener, ExitStack() as opened:
        try:
            database = opened.enter_context(occupy(locate(options.db)))
        except StorageError as error:
            raise StartError(str(error)) from error
        database.space.most_bytes = options.max_gb * 10**9
        opened.callback(gevent.spawn(keep_clearing, database).kill)
        with ExitStack() as tables_workers, ExitStack() as workers:
            lanes = workers.enter_context(open_lanes())
            table_odds = Odds(warm_up.for_hands, warm_up.for_shoes, lanes.students.odds.indices)
            tables_workers.callback(table_odds.close)
            services = Services(
                Lobby(TableStore(database), table_odds),
                Rooms(RoomStore(database), materials(lanes.teachers.odds, lanes.teachers.lab.simulator)),
                lanes,
                RateLimiter(rate_limit),
                host,
                warm_up=warm_up,
                public_url=options.public_url,
                lessons_only=options.lessons_only,
            )
            parts = table_odds, lanes.teachers.odds, lanes.students.odds, lanes.teachers.lab.simulator
            warm_up.go_on(*(part.warm_up for part in parts))
            workers.callback(warm_up.stop)
            app = create_app(services)
            server = HttpServer(listener, app, rate_limit, options.proxies, services.teachers.sent)
            stopping = Event()
            for number in _stop_signals():
                gevent.signal_handler(number, stopping.set)
            _save_time_and_memory()
            server.start()
            port = listener.getsockname()[1]
            known = _lan_urls(host, port)
            ready(Started(_url(EVERYWHERE.get(host, host), port), known, database.name))
            # Windows delivers Ctrl+C only when the loop wakes.
            while not stopping.wait(0.5):
                before, known = known, _lan_urls(host, port)
                for url in known.keys() - before:
                    joined(url, known[url])
            # First, so that a request that is waiting for a worker is told so.
            workers.close()
            server.say_goodbye_and_stop()


def free_port(host: str) -> int:
    with _listen(host, 0) as listener:
        return int(listener.getsockname()[1])


def _stop_signals() -> list[int]:
    """Closing the window must finish an erasure too. Under `nohup` it stops nothing."""
    numbers: list[int] = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers


def _save_time_and_memory() -> None:
    """Nothing loaded so far will ever be garbage, and a move makes many objects but no cycles."""
    gc.freeze()
    gc.set_threshold(5000, 5, 5)
    # Otherwise each greenlet keeps a copy of the stack that spawned it.
    gevent.config.track_greenlet_tree = False


def _listen(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            advice = f"Port {port} is in use. Stop the program that uses it, or choose another with --port."
        elif code == errno.EACCES:
            advice = f"Port {port} is not open to you. Choose one above 1023 with --port."
        else:
            advice = f"Cannot listen on {host!r}. Give --host an address of this machine, or use --lan."
        raise StartError(advice) from error


def _lan_urls(host: str, port: int) -> dict[str, str]:
    return {_url(each.address, port): each.name for each in interfaces(host)}


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

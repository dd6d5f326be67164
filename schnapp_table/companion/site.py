"""Every address of the companion, and who may have it.

Anybody may have the page's own files, its words and the cards' pictures. All that tells of this
table needs a paired device.
"""

import json
import os
import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from http import HTTPStatus
from pathlib import Path
from threading import BoundedSemaphore
from urllib.parse import parse_qsl

from websockets import CloseCode, Request, Response
from websockets.sync.server import ServerConnection

from schnapp_table.companion import printouts
from schnapp_table.companion.archive_link import ArchiveLink
from schnapp_table.companion.link import TableLink
from schnapp_table.companion.pairings import Pairings
from schnapp_table.companion.replay import replay
from schnapp_table.companion.visit import Visit
from schnapp_table.companion.web import file, response
from schnapp_table.companion.words import page_words
from schnapp_table.datatypes.memory import DECK_FILES
from schnapp_table.errors import InputError
from schnapp_table.languages import LANGUAGES
from schnapp_table.printing.svg import back_svg, card_svg
from schnapp_table.remote.wire import Outcome
from schnapp_table.rules.games import DIALECTS, GAME_OF_CARD, GAMES

MAX_PAGES = 32
PAGE = Path(__file__).parent / "page"
COOKIE = "schnapp-device"

_COOKIE_DAYS = 400  # the most that browsers allow; each visit starts them again
_FACES = {f"cards/{lang}/{card}.svg": (card, lang) for card in GAME_OF_CARD for lang in DIALECTS}
_BACKS = {f"cards/{game}.svg": game for game in GAMES}
_WORDS = {f"words/{language}.json": language for language in DIALECTS}
_DOWNLOADS = ("round.txt", *DECK_FILES, "rounds.csv", "backup.zip")
_RECORDS = ("scores.json", "games.json", "round.json", *_DOWNLOADS)

_face = cache(card_svg)


class Site:
    """Without `pairings`, every device counts as paired: that is for the virtual table."""

    def __init__(
        self, sockets: Sequence[Path], address: Callable[[], str], pairings: Pairings | None
    ) -> None:
        self._pairings = pairings
        self._table = TableLink(sockets, address, self._follow_epoch)
        self._archive = ArchiveLink(sockets)
        self._room = BoundedSemaphore(MAX_PAGES)

    def close(self) -> None:
        self._table.close()

    def answer(self, request: Request, prefix: str = "/") -> Response | None:
        """None lets the WebSocket's handshake go on. The caller has checked Host and Origin."""
        if not request.path.startswith(prefix):  # the page's links need the slash at its end
            moved = response(HTTPStatus.FOUND, "")
            moved.headers["Location"] = prefix
            return moved
        name, _, query = request.path.removeprefix(prefix).partition("?")
        if name == "":
            return self._front_page(request, dict(parse_qsl(query)).get("pass", ""))
        if name == "pair":
            return self._pair(request)
        if name not in ("live", "paired", "unpair", *_RECORDS, *printouts.FILES):
            return open_to_all(name)
        if not self._is_paired(request):
            return response(HTTPStatus.UNAUTHORIZED, "This device is not paired.\n")
        if name == "paired":
            return response(HTTPStatus.OK, "This device is paired.\n")
        if name == "unpair":
            return self._unpair(request)
        if name in printouts.FILES:
            return printouts.download(name)
        return None if name == "live" else self._record(name, dict(parse_qsl(query)))

    def converse(self, page: ServerConnection) -> None:
        request = page.request
        if request is None or not self._room.acquire(blocking=False):
            page.close(CloseCode.TRY_AGAIN_LATER, "too many pages are open")
            return
        try:
            # The virtual table's computer players could not go on with another store's deck.
            archive = self._archive if self._pairings else None
            Visit(page, self._table, archive, lambda: self._is_paired(request)).run()
        finally:
            self._room.release()

    def _follow_epoch(self, epoch: str) -> None:
        if self._pairings:
            self._pairings.follow(epoch)

    def _is_paired(self, request: Request) -> bool:
        return self._pairings is None or self._pairings.knows(_token(request))

    def _front_page(self, request: Request, given_pass: str) -> Response:
        if self._pairings is None:
            return file(PAGE / "index.html")
        token = _token(request) if self._is_paired(request) else self._pairings.use_pass(given_pass)
        return _with_cookie(file(PAGE / "index.html"), token) if token else file(PAGE / "pair.html")

    def _pair(self, request: Request) -> Response:
        """The code comes in a header, which a browser lets no other site's page send."""
        codes = request.headers.get_all("Pairing-Code")
        if len(codes) != 1 or not re.fullmatch(r"[0-9]{1,12}", codes[0]):
            return response(HTTPStatus.BAD_REQUEST, Outcome.INVALID)
        outcome = self._table.ask({"code": codes[0]})
        if outcome is not Outcome.DONE:
            return response(HTTPStatus.FORBIDDEN, outcome)
        answer = response(HTTPStatus.OK, outcome)
        if self._pairings is None:
            return answer
        token = _token(request) if self._is_paired(request) else self._pairings.add()
        answer.headers["Pass"] = self._pairings.give_pass(token)
        return _with_cookie(answer, token)

    def _unpair(self, request: Request) -> Response:
        if "Unpair" not in request.headers:  # or a link on another site could do it
            return response(HTTPStatus.BAD_REQUEST, Outcome.INVALID)
        if self._pairings:
            self._pairings.remove(_token(request))
            self._table.wake()
        return response(HTTPStatus.OK, Outcome.DONE)

    def _record(self, name: str, query: dict[str, str]) -> Response:
        language = query.pop("language", LANGUAGES[0])
        if language not in DIALECTS or not all(map(_is_valid, query.items())):
            return response(HTTPStatus.BAD_REQUEST, "A game or a round is a number from 1.\n")
        stem, extension = name.split(".")
        if self._table.latest.state is None:  # it may have forgotten this device meanwhile
            return response(HTTPStatus.SERVICE_UNAVAILABLE, "The table is not running.\n")
        try:
            body = self._archive.ask(
                {"ask": name} | {k: int(v) if v.isdigit() else v for k, v in query.items()}
            )
        except InputError as error:
            return response(HTTPStatus.NOT_FOUND, f"{error}\n")
        except OSError:
            return response(HTTPStatus.SERVICE_UNAVAILABLE, "The table does not answer.\n")
        if name == "round.json":
            body = json.dumps(replay(json.loads(body), language)).encode()
        answer = response(HTTPStatus.OK, body, extension)
        if name in _DOWNLOADS:
            which = "-".join(f"{key}-{number}" for key, number in sorted(query.items()))
            saved_as = f"schnapp-{which or f'{stem}-{date.today()}'}.{extension}"
            answer.headers["Content-Disposition"] = f'attachment; filename="{saved_as}"'
        return answer


def _is_valid(parameter: tuple[str, str]) -> bool:
    key, text = parameter
    if key == "card_game":
        return text in GAMES
    return key in ("game", "round", "before") and bool(re.fullmatch(r"[1-9][0-9]{0,8}", text))


def open_to_all(name: str) -> Response:
    if name in _BACKS:
        return response(HTTPStatus.OK, back_svg(_BACKS[name]), "svg")
    if name in _FACES:
        return response(HTTPStatus.OK, _face(*_FACES[name]), "svg")
    if name in _WORDS:
        return response(HTTPStatus.OK, json.dumps(page_words(_WORDS[name])), "json")
    if name in os.listdir(PAGE) and not name.endswith(".html"):
        return file(PAGE / name)
    return response(HTTPStatus.NOT_FOUND, "Not found.\n")


def _token(request: Request) -> str:
    cookies = "; ".join(request.headers.get_all("Cookie"))
    found = re.search(rf"(?:^|; *){COOKIE}=([A-Za-z0-9_-]+)", cookies)
    return found[1] if found else ""


def _with_cookie(answer: Response, token: str) -> Response:
    answer.headers["Set-Cookie"] = (
        f"{COOKIE}={token}; Max-Age={_COOKIE_DAYS * 86400}; Path=/; HttpOnly; SameSite=Lax"
    )
    return answer

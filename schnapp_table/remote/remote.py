"""The table as a companion meets it: the public state goes out, and commands come in."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from schnapp_table.config.model import Config
from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.events import Event, Obeyed, Refused, RestoreConfirmed, RoundEnded
from schnapp_table.datatypes.memory import Change
from schnapp_table.datatypes.state import MenuScreen, PairingScreen, PublicState
from schnapp_table.remote import wire
from schnapp_table.remote.listener import Client, Listener
from schnapp_table.remote.pairing import Code, Epoch, PrintedCode
from schnapp_table.remote.wire import Message, Outcome

# These say all that they mean, so they are right whatever has happened since the page was drawn.
_TIMELESS = (c.Rename, c.SetOption, c.PairPhone, c.OfferBackup)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Sent:
    command: c.Command
    client: Client
    id: int


class Remote:
    """A presenter, a source of commands and an amender in one. Nothing in it blocks."""

    def __init__(
        self,
        socket: Path,
        state_folder: Path,
        config: Config,
        on_command: Callable[[c.Command], None] = lambda command: None,
    ) -> None:
        self._on_command = on_command
        self._listener: Listener | None = None
        try:
            self._listener = Listener(socket, state_folder)
        except OSError as error:
            cause = error.strerror or error
            _log.warning("Phones cannot reach this table: %s: %s", socket, cause)
        self._readers = tuple((reader.name, reader.hub) for reader in config.readers)
        self._epoch = Epoch(state_folder)
        self._boot = os.urandom(4).hex()  # versions count from 0 again after a restart or a restore
        self._now = 0.0
        self._newest = PublicState()  # the referee's, which may still wait for the disk
        self._published: PublicState | None = None
        self._code: Code | None = None
        self._printed_code = PrintedCode(state_folder)
        self._unanswered: _Sent | None = None

    @property
    def page_address(self) -> str:
        """Empty while no companion is connected."""
        return self._listener.address if self._listener else ""

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    def commands(self) -> list[c.Command]:
        """One at a time, so that each is checked against what the one before it has left."""
        while self._listener and self._listener.requests and not self._unanswered:
            client, request = self._listener.requests.popleft()
            found = self._consider(request)
            if isinstance(found, Outcome):
                self._listener.answer(client, {"id": request["id"], "outcome": found})
            else:
                self._unanswered = _Sent(found, client, request["id"])
                self._on_command(found)
                return [found]
        return []

    def _consider(self, request: Message) -> c.Command | Outcome:
        if "code" in request:
            return self._check_code(request["code"])
        command = wire.read_command(request)
        if command is None:
            return Outcome.INVALID
        if isinstance(command, c.StopMode) and self._code:
            self._code = None
            return Outcome.DONE
        is_current = request.get("version") == self._version(self._newest)
        return command if is_current or isinstance(command, _TIMELESS) else Outcome.STALE

    def _check_code(self, guess: object) -> Outcome:
        # Only a code that still counts its guesses may spare the printed one a guess.
        if self._code and self._code.is_valid(self._now) and guess != self._printed_code.text:
            return self._code.check(guess, self._now)
        outcome = self._printed_code.check(guess, self._now)
        if outcome is not Outcome.REFUSED:
            self._off_the_loop(self._printed_code.revoke)
        return outcome

    def amend(
        self, now: float, changes: Sequence[Change], state: PublicState, events: Sequence[Event]
    ) -> PublicState:
        """Lays the pairing code over the game, until it is used up or the OLED is needed."""
        pressed = state.holding and not self._newest.holding
        self._now, self._newest = now, state
        if self._code and (pressed or not self._code.is_valid(now)):
            self._code = None
        for event in events:
            match event:
                case Obeyed(c.PairPhone()):
                    self._code = Code(now)
                case RestoreConfirmed():
                    self._boot = os.urandom(4).hex()
                case Obeyed(c.ForgetPhones()):
                    self._forget_phones()
                case Obeyed(c.PowerOff() | c.SelfTest() | c.OfferBackup()) | RoundEnded():
                    self._code = None
        if self._code is None or isinstance(state.overlay, MenuScreen):
            return state
        screen = PairingScreen(self._code.text, self.page_address)
        return replace(state, overlay=screen, offered=state.offered | {c.StopMode})

    def _forget_phones(self) -> None:
        self._code = None
        self._epoch.renew()
        self._off_the_loop(self._epoch.save)
        self._off_the_loop(self._printed_code.revoke)

    def _off_the_loop(self, disk_job: Callable[[], None]) -> None:
        if self._listener:
            self._listener.later(disk_job)
        else:
            disk_job()

    def publish(self, now: float, state: PublicState, events: Sequence[Event]) -> None:
        if (listener := self._listener) is None:
            return
        if events or (state is not self._published and state != self._published):
            told, epoch = tuple(events), self._epoch.word
            listener.broadcast(
                lambda: self._message(state, told, epoch), lambda: self._message(state, (), epoch)
            )
        self._published = state
        for event in events:
            sent = self._unanswered
            if sent and isinstance(event, Obeyed | Refused) and event.command is sent.command:
                outcome = Outcome.DONE if isinstance(event, Obeyed) else Outcome.REFUSED
                listener.answer(sent.client, {"id": sent.id, "outcome": outcome})
                self._unanswered = None

    def _message(self, state: PublicState, events: Sequence[Event], epoch: str) -> Message:
        if isinstance(state.overlay, PairingScreen):
            state = replace(state, overlay=replace(state.overlay, code=""))
        return {
            "state": wire.encode(state),
            "events": wire.encode(events),
            "version": self._version(state),
            "epoch": epoch,
            "readers": wire.encode(self._readers),
        }

    def _version(self, state: PublicState) -> str:
        return f"{self._boot}-{state.version}"

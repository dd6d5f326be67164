"""A table that is played by commands alone, and all that its books say afterwards."""

import json
from contextlib import ExitStack
from pathlib import Path

from click.testing import CliRunner

from schnapp_table.archive.answers import answer
from schnapp_table.archive.results import Results
from schnapp_table.cli import main
from schnapp_table.companion.link import Update
from schnapp_table.companion.phone_view import scene
from schnapp_table.config.model import standard_build
from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.events import Obeyed
from schnapp_table.datatypes.options import CHOICES
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Power
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import World


def schnapp_table(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def history(state):
    return json.loads(schnapp_table("history", "--state", state, "--json", "--last", 999).stdout)


class Books(ExitStack):
    def __init__(self, state: Path):
        super().__init__()
        self.state, self.world, self.events = state, World(), []
        table = SimTable(standard_build(4), self.world, state, fast=True, presenters=[self])
        self.table = self.enter_context(table)
        self.wait(0.5)

    def publish(self, now, state, events):
        self.events += events

    def wait(self, seconds):
        self.table.run_until(self.world.clock.now() + seconds)

    def tries(self, command):
        self.events.clear()
        self.table.command(command)
        self.wait(0.1)
        if not self.world.powered:  # it has shut itself down
            self.restarts()
        return Obeyed(command) in self.events

    def obeys(self, *commands):
        for command in commands:
            assert self.tries(command), command
        return self

    def starts(self, *names, stakes=3):
        """An empty name is a player who has none."""
        for seat, name in enumerate(names, 1):
            self.obeys(c.Join(seat), c.Rename(seat, name))
        return self.obeys(c.SetOption("stakes", stakes), c.Start(1))

    def loses(self, *seats):
        self.wait(0.5)  # until the table has seen that the centre is clear
        return self.obeys(c.ScoreNow(), c.SayWhoPays(seats))

    def restarts(self):
        for on in (False, True):
            self.world.apply(Power(on))
            self.wait(1)
        return self

    @property
    def page(self):
        return scene(Update(), self.table.state, "en")

    def record(self, name, **question):
        return json.loads(answer(self.state, Results(self.state), {"ask": name, **question}))

    def scores(self, span="all_time"):
        """By name or seat: games, won, rounds and lost."""
        rows = self.record("scores.json")[span]
        counts = ("games", "won", "rounds", "lost")
        scores = {row.get("name") or row["seat"]: tuple(map(row.get, counts)) for row in rows}
        assert len(scores) == len(rows)
        return scores

    @property
    def tally(self):
        return {each.seat: (each.games_won, each.rounds_lost) for each in self.table.state.tally}


def any_command(random, books):
    """Of every kind that a family's books could notice. It often makes no sense just then."""
    state = books.table.state
    seat, other = random.choices(state.seats, k=2)
    name = random.choice(["Anna", "ANNA", "Ben", "Cem", "Dora", "🦊", ""])
    key = random.choice(list(CHOICES))
    playing = state.game.still_in or state.seats
    losers = tuple(random.sample(playing, min(len(playing), random.choice((0, 1, 1, 1, 2)))))
    fields = {"seat": seat, "dealer": seat, "to": other, "name": name, "losers": losers}
    fields |= {"stakes": random.choice((0, 1, 2, 9)), "card": DECK[0]}
    fields |= {"key": key, "value": random.choice(CHOICES[key])}
    usual = {c.Join: 4, c.Start: 6, c.ScoreNow: 10, c.SayWhoPays: 10, c.Undo: 3, c.StopMode: 30}
    usual |= dict.fromkeys(
        (c.NewGame, c.Leave, c.EnrolDeck, c.ReplaceCard, c.PowerOff, c.OfferBackup), 0.4
    )
    # The self-test needs the chips, and writes nothing.
    kinds = sorted(state.offered - {c.SelfTest}, key=lambda kind: kind.__name__)
    (kind,) = random.choices(kinds, [usual.get(kind, 1) for kind in kinds])
    return kind(**{name: fields[name] for name in kind.__annotations__})

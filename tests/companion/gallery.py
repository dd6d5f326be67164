"""Pictures of every screen of the page: `python -m tests.companion.gallery FOLDER [WORD ...]`.

Only the pictures with all of those words in their names are taken, such as `phone de verdict`.
The live states are made up, and the scores come from games of random moves.
"""

import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from playwright.sync_api import sync_playwright

from schnapp_table.companion import web
from schnapp_table.companion.pairings import Pairings
from schnapp_table.companion.server import serving
from schnapp_table.companion.site import COOKIE
from schnapp_table.config.model import standard_build
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.commands import Command, StopMode
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Item, Line, Undone
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import EnrolScreen, Player, PublicGame, PublicState, Stage, Tally
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.remote.remote import Remote
from schnapp_table.rules.cards import highest_first
from schnapp_table.rules.games import GAMES, parse_card
from schnapp_table.rules.people import People
from schnapp_table.rules.verdict import Reason, Verdict
from tests.companion.backstage import CHROMIUM, FLAGS
from tests.companion.past import fill
from tests.store.logs import cards

SIZES = {"phone": (390, 780), "tablet": (820, 1180), "television": (1920, 1080)}
NAMES = {
    2: ["Maximiliane-Luis", ""],
    4: ["Anna", "Ben", "Oma Lotte", "Yusuf"],
    8: ["WWWWWWWWWWWWWWWW", "Ben", "Großtante Hedwig", "", "Zoë", "<b>Jo</b>", "Oma Lotte", "Li"],
}
PILE = cards("luft-fuchs wasser-element erde-kobold")
HANDS = [
    *("feuer-fuchs feuer-habicht luft-made", "wasser-schlange wasser-maus erde-pulp"),
    *("luft-gnom luft-fee luft-maus", "feuer-wiesel erde-wiesel wasser-wiesel"),
    *("erde-gnom erde-fee feuer-maus", "feuer-pulp feuer-gnom erde-made"),
    *("wasser-fee wasser-gnom feuer-element", "luft-pulp luft-kobold erde-habicht"),
]


def states(count, language):
    seats = tuple(range(1, count + 1))
    players = tuple(Player(s, (2, 1, 0, 2, 9)[(s - 1) % 5], unsure=s == 5, person=s) for s in seats)
    hands = dict(zip(seats, map(cards, HANDS), strict=False))
    stakes = {player.seat: player.stakes for player in players}
    verdict = Verdict(
        3, Reason.KNOCK, 1, hands, PILE, GAMES["schnapp"].losers(hands), False, stakes, (), 7
    )
    verdict = replace(verdict, people=People.named(dict(enumerate(NAMES[count], 1))).seating)
    game = PublicGame(Stage.PLAY, players, 7, 3, count, tuple(highest_first(PILE)), turn=1)
    table = PublicState(
        game,
        seats=seats,
        names={seat: name for seat, name in enumerate(NAMES[count], 1) if name},
        options=Options(language),
        undo=Line(Item.UNDO, Undone.KNOCK, 2),
        offered=frozenset(get_args(Command)) - {StopMode},
        tally=tuple(Tally(seat, 3 - seat % 3, seat * 2) for seat in seats),
    )

    def at(**changes):
        return replace(table, game=replace(game, **changes))

    over = replace(at(stage=Stage.GATHER, verdict=verdict), undo=Line(Item.UNDO, Undone.VERDICT))
    reading = tuple(replace(player, cards_read=player.seat % 4) for player in players)
    return {
        "lobby": replace(at(stage=Stage.LOBBY, players=players[:-1] or players), undo=None),
        "deal": at(stage=Stage.DEAL, players=reading, pile=(None,), turn=None),
        "play": at(knocker=2),
        "hint": replace(
            table,
            hint=Hint(Ask.PUT_BACK, card=min(PILE)),
            troubles=(Trouble(Problem.READER_SILENT, "seat2"), Trouble(Problem.DISK_FULL)),
        ),
        "show": at(stage=Stage.SHOWDOWN, turn=None, called=seats[:3], players=reading),
        "invited": at(knocker=2, called=(2,), players=reading),
        "shared": at(stage=Stage.SHOWDOWN, turn=None, called=(2,), on_any_reader=True, unclaimed=2),
        "verdict": over,
        "latecomer": replace(
            over,
            game=replace(over.game, players=(*players, Player(count + 1, 1))[:8]),
            seats=(*seats, count + 1)[:8],
        ),
        "won": replace(
            over,
            game=replace(over.game, stage=Stage.WON, winner=count, winner_name=NAMES[count][-1]),
        ),
        "enrol": replace(
            table,
            overlay=EnrolScreen(parse_card("feuer-fee"), 8),
            offered=table.offered | {StopMode},
        ),
    }


VIEWS = {"players": "play", "scores": "play", "round/1/1": "play", "menu": "hint", "rules": "play"}
SHEETS = {
    "name": ("players", "name-1"),
    "more": ("players", "more-1"),
    "pays": ("menu", "SayWhoPays"),
    "question": ("menu", "NewGame"),
    "deck": ("menu", "ReplaceCard"),
}
MOVES = (e.Swapped(1, cards("luft-fuchs"), cards("erde-maus")), e.Knocked(2))


def main(target, *words):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="gallery-")))
        fill(folder / "state", rounds=40, names=NAMES[4])
        token = Pairings(folder).add()
        remote = Remote(folder / "table.sock", folder / "state", standard_build(8))
        stack.enter_context(closing(remote))
        listener = stack.enter_context(web.listen("127.0.0.1", 0))
        stack.enter_context(serving(listener, "127.0.0.1", [folder / "table.sock"], folder))
        driver = stack.enter_context(sync_playwright())
        page = driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS).new_page()
        page.on("pageerror", print)
        page.on("console", lambda message: print(message.text))
        address = web.page_address(listener)

        def take(name, view, button=None):
            for size, (width, height) in SIZES.items():
                if all(word in f"{size}-{name}".split("-") for word in words):
                    page.set_viewport_size({"width": width, "height": height})
                    page.goto(f"{address}#{view}")
                    page.wait_for_timeout(2500 if view[:5] in ("score", "round") else 700)
                    if button:
                        page.click(f"[data-key={button}]")
                    path = Path(target) / f"{size}-{name}.png"
                    page.screenshot(path=path, animations="disabled")
                    page.keyboard.press("Escape")

        take("en-pair", "")
        page.context.add_cookies([{"name": COOKIE, "value": token, "url": address}])
        page.goto("about:blank")
        for count in NAMES:
            for language in ("en", "de"):
                found = states(count, language)
                for view, name in [*(("table", name) for name in found), *VIEWS.items()]:
                    remote.publish(0, found[name], MOVES)
                    shown = name if view == "table" else view.partition("/")[0]
                    take(f"{language}-{count}-{shown}", view)
                for name, (view, button) in SHEETS.items():
                    take(f"{language}-{count}-{name}", view, button)


if __name__ == "__main__":
    main(*sys.argv[1:])

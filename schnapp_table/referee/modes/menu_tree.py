"""What the menu holds. It is made from the public state alone, as a phone's page is."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.menus import Item, Line
from schnapp_table.datatypes.state import IN_ROUND, PublicGame, PublicState, Stage
from schnapp_table.rules.cards import Card
from schnapp_table.rules.log import MAX_STAKES

_GIVE_UP_THE_ROUND = Line(Item.DEAL_AGAIN)  # the question before anything else that voids it


class Entry(NamedTuple):
    """A line of the menu. Choosing it sends its command, or opens the entries below it."""

    line: Line
    command: c.Command | None = None
    below: tuple["Entry", ...] = ()
    title: Line | None = None  # above the entries below, where that is not the line itself


def menu_tree(state: PublicState, ticked: frozenset[int] = frozenset()) -> Entry:
    """Only what is offered now is in it. `ticked` are the seats marked under "who pays"."""
    entries = _offered(_top_level(state, ticked), state.offered)
    return Entry(Line(Item.MENU), below=(Entry(Line(Item.BACK)), *entries))


def _offered(entries: Iterable[Entry], offered: frozenset[type]) -> Iterator[Entry]:
    for entry in entries:
        if entry.command:
            if type(entry.command) in offered:
                yield entry
        elif entry.line.item is Item.PAYS:
            if c.SayWhoPays in offered:
                yield entry
        elif below := tuple(_offered(entry.below, offered)):
            way_back = Item.NO if below[0].line.item is Item.YES else Item.CANCEL
            yield entry._replace(below=(Entry(Line(way_back)), *below))


def _top_level(state: PublicState, ticked: frozenset[int]) -> Iterator[Entry]:
    game = state.game
    yield Entry(Line(Item.STOP_ENROLLING), c.StopMode())
    if state.undo:
        yield Entry(state.undo, c.Undo())
    movers = (seat for seat in _in_this_round(game) if seat != game.knocker)
    yield _list(Item.WHOSE_TURN, (Entry(_seat(seat), c.SetTurn(seat)) for seat in movers))
    yield _ask_first(Line(Item.DEAL_AGAIN), c.DealAgain())
    yield _ask_first(Line(Item.SCORE_NOW), c.ScoreNow())
    yield _ask_first(Line(Item.SCORE_AGAIN), c.ScoreAgain())
    yield _list(Item.WHO_PAYS, _who_pays(game, ticked))
    yield _list(Item.PLAYERS, _players(state))
    yield _ask_first(Line(Item.NEW_GAME), c.NewGame())
    yield _list(Item.SETTINGS, _settings(state))
    yield _list(Item.DECK, _deck(game))
    pair = Entry(Line(Item.PAIR_PHONE), c.PairPhone())
    yield _list(Item.PHONES, [pair, _ask_first(Line(Item.FORGET_PHONES), c.ForgetPhones())])
    yield Entry(Line(Item.SELF_TEST), c.SelfTest())
    yield _ask_first(Line(Item.POWER_OFF), c.PowerOff())


def _in_this_round(game: PublicGame) -> list[int]:
    return [player.seat for player in game.players if not player.out and not player.sitting_out]


def _who_pays(game: PublicGame, ticked: frozenset[int]) -> Iterator[Entry]:
    """After a verdict, the choice is among those whom it judged, also if it has put them out."""
    seats = _in_this_round(game)
    if game.verdict and game.stage not in IN_ROUND:
        seats = sorted({*(game.verdict.hands or seats), *game.verdict.losers})
    for seat in seats:
        yield Entry(Line(Item.PAYS, seat in ticked, seat))
    yield Entry(Line(Item.DONE), c.SayWhoPays(tuple(seat for seat in seats if seat in ticked)))


def _players(state: PublicState) -> Iterator[Entry]:
    seated = state.game.still_in
    free = [seat for seat in state.seats if seat not in seated]

    def leave(seat: int) -> Entry:
        return _ask_first(_seat(seat), c.Leave(seat), Line(Item.LEAVE, seat=seat))

    def move(seat: int) -> Entry:
        places = tuple(Entry(_seat(to), c.MoveSeat(seat, to)) for to in free)
        return Entry(_seat(seat), below=places, title=Line(Item.MOVE_TO, seat=seat))

    def correct(seat: int) -> Entry:
        numbers = (Entry(Line(Item.NUMBER, n), c.SetStakes(seat, n)) for n in range(MAX_STAKES + 1))
        return Entry(_seat(seat), below=tuple(numbers), title=Line(Item.STAKES_OF, seat=seat))

    yield _list(Item.JOIN, (Entry(_seat(seat), c.Join(seat)) for seat in free))
    yield _list(Item.LEAVE, map(leave, seated))
    yield _list(Item.SIT_OUT, (_sit_out(state.game, seat) for seat in seated))
    yield _list(Item.MOVE_SEAT, map(move, seated))
    yield _list(Item.CORRECT_STAKES, (correct(player.seat) for player in state.game.players))
    yield _ask_first(Line(Item.NEW_EVENING), c.NewEvening())


def _sit_out(game: PublicGame, seat: int) -> Entry:
    if game.stage in (Stage.PLAY, Stage.SHOWDOWN) and seat in _in_this_round(game):
        return _ask_first(_seat(seat), c.SitOut(seat), _GIVE_UP_THE_ROUND)
    return Entry(_seat(seat), c.SitOut(seat))


def _settings(state: PublicState) -> Iterator[Entry]:
    yield _list(Item.HOUSE_RULES, (_option(Item(key), state) for key in state.options.house_rules))
    for key in state.settings:
        yield _option(Item(key), state)
    yield Entry(Line(Item.SET_UP), c.SetUp())
    yield Entry(Line(Item.GUIDED_ROUND, state.guidance is not None), c.GuideRound())


def _deck(game: PublicGame) -> Iterator[Entry]:
    def replace_card(card: Card) -> Entry:
        line, command = Line(Item.RANK, card), c.ReplaceCard(card)
        if game.stage in IN_ROUND:
            return _ask_first(line, command, _GIVE_UP_THE_ROUND)
        return Entry(line, command)

    def of_one_suit(cards: list[Card]) -> Entry:
        return Entry(Line(Item.SUIT, cards[0]), below=tuple(map(replace_card, cards)))

    suits = groupby(game.card_game.deck, lambda card: card.suit)
    yield _list(Item.REPLACE_CARD, (of_one_suit(list(cards)) for _, cards in suits))
    yield _ask_first(Line(Item.ENROL), c.EnrolDeck())


def _seat(seat: int) -> Line:
    return Line(Item.SEAT, seat=seat)


def _list(item: Item, entries: Iterable[Entry]) -> Entry:
    return Entry(Line(item), below=tuple(entries))


def _ask_first(line: Line, command: c.Command, question: Line | None = None) -> Entry:
    return Entry(line, below=(Entry(Line(Item.YES), command),), title=question)


def _option(item: Item, state: PublicState) -> Entry:
    """Choosing an option moves it on to its next value."""
    key, options = item.value, state.options
    values, value = state.choices[key], getattr(options, key)
    following = values[(values.index(value) + 1) % len(values)] if value in values else values[0]
    return Entry(Line(item, value), c.SetOption(key, following))

"""What the top of the screen says: what to do next, a hint, or what letting go will do."""

from schnapp_table.datatypes.state import PublicState, Stage
from schnapp_table.present.oled.messages import Message, Wording
from schnapp_table.present.texts import hint_text, phrases, seat_label, seat_of


def prompt(state: PublicState, words: Wording) -> Message:
    """What the game is waiting for."""
    game = state.game
    blind = "" if game.sees_swaps else "_blind"
    match game.stage:
        case Stage.LOBBY:
            joined = min(len(game.players), 2)
            key, title = ("empty_lobby", "alone", "start")[joined], game.rules.game.title()
            return words.message(f"prompt.{key}", game=title)
        case Stage.GATHER:
            return words.message("prompt.next_deal", game.dealer, round=game.round, pot=game.pot)
        case Stage.DEAL:
            return words.message(f"prompt.deal{blind}", game.dealer)
        case Stage.WON if game.winner is not None:
            words = type(words)(words.language, {game.winner: game.winner_name})
            return words.message("prompt.winner", game.winner, pot=game.pot)
        case _ if game.called and game.turn is None:
            everyone = "_all" if set(game.called) >= set(game.still_in) else ""
            where = "_anywhere" if game.on_any_reader else ""
            return words.message(f"prompt.show{everyone}{where}", *game.called)._replace(
                urgent=True
            )
    if game.countdown is not None:
        return words.message("prompt.countdown", seconds=game.countdown)
    if game.pile_due:
        return words.message("prompt.pile_due")
    if game.turn is None:
        return words.message("prompt.wait")
    if game.knocker is not None:
        knocker = seat_label(words.language, game.knocker, words.names)
        shows = "_show" if any(player.unsure for player in game.players) else ""
        kind = "_claim" if game.on_any_reader else blind or shows
        return words.message(f"prompt.last_lap{kind}", game.turn, knocker=knocker)
    if game.sees_swaps and not game.may_knock:
        return words.message("prompt.first_lap", game.turn)
    hold = "" if state.options.hold else "_no_hold"
    return words.message(f"prompt.move{blind}{hold}", game.turn)


def in_turn(usual: Message, state: PublicState, words: Wording) -> list[Message]:
    """The messages that take turns, where `usual` would stand alone if all were well.

    Trouble can last all evening, so it never takes the headline from the game.
    """
    main, asides = usual, []
    if hint := state.hint:
        detail = hint_text(hint, words.language, words.names)
        if f"alert.{hint.ask}" in phrases(words.language):
            alert = words.message(
                f"alert.{hint.ask}", *seat_of(hint), game=(hint.game or "").title()
            )
            main = Message(alert.headline, detail, urgent=True)
        else:
            asides.append(detail)
    if holding := state.holding:
        detail = words.say(f"let_go.{holding.action}")
        if f"action.{holding.action}" in phrases(words.language):
            return [Message(words.say(f"action.{holding.action}"), detail, urgent=holding.held)]
        if not (state.hint or state.troubles):
            return [main._replace(detail=detail)]
    asides += [hint_text(each, words.language, words.names) for each in state.troubles]
    if state.guidance and not asides and not main.urgent:
        asides.append(state.guidance.text)
    others = [main._replace(detail=aside, aside=True) for aside in asides]
    return [main, *others] if main.urgent else [*others, main]

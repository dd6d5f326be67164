"""After the centre has been empty: does the round go on, or have people dealt the next one?

Until that is decided no hand is watched, and a showing counts only with a press.
"""

from schnapp_table.datatypes.times import Times
from schnapp_table.referee.ending import Ending
from schnapp_table.referee.phases.next_deal import NextDeal
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules.game import Game

_LAP_OF_PUSHES = 1.5  # seconds, at the very least


def is_filled_again(proof: Proof, scene: Scene) -> bool:
    centre = proof.centre
    is_new = centre.gap.since < centre.laid_at or centre.cards == centre.pile
    is_filled = bool(scene.centre) if scene.blind else is_new and centre.is_whole
    return centre.gap.is_open and is_filled and scene.centre == centre.cards


def let_go_on(
    game: Game, scene: Scene, proof: Proof, next_deal: NextDeal, times: Times, seemed_over: bool
) -> bool:
    """Returns whether the cards that lie there now are this round's."""
    centre, gap, old_pile = proof.centre, proof.centre.gap, proof.centre.gap.pile
    # A swap of three or a new pile may have taken its time.
    may_be_slow = gap.empty_for < 2 * times.gathered and not game.over
    is_short = gap.empty_for < times.gathered
    is_in_time = is_short or (may_be_slow and old_pile in proof.followed.values())
    # Cards that have lain on top may have been the new pile, and a whole round's end on that.
    has_come = gap.was_heaped and not is_short and scene.centre != gap.on_top
    is_due = game.all_have_pressed and not game.over and not has_come
    is_announced = is_due and gap.empty_for < 3 * times.gathered and not next_deal.has_begun
    is_dealt = next_deal.has_reached_everyone(old_pile)
    shares_two = len(scene.centre & old_pile) > 1
    if gap.was_dark:
        was_dealt = next_deal.has_reached_everyone(old_pile, by=centre.filled_at)
        goes_on = not was_dealt and centre.laid_at - proof.over_at < times.gathered
    elif shares_two and proof.shows_old_hands():
        proof.distrust_watch()  # a heap has silenced the pile, and perhaps its last swap
        is_in_time = goes_on = True
    elif scene.centre <= old_pile or (shares_two and scene.centre == gap.last_alone):
        # By rare chance the next pile is the same, and the dealer's cards are read only after it.
        is_uncovered = game.over and len(scene.centre) == 3 and not proof.looks_dealt_anew()
        is_uncovered &= (
            len(next_deal.reached(old_pile, by=centre.filled_at)) < len(game.players) - 1
        )
        is_in_time, goes_on = True, is_uncovered or not next_deal.has_begun or is_short
    elif proof.looks_dealt_anew():
        goes_on = False
    elif gap.empty_for < times.gathered / 2 or is_announced:
        goes_on = True
    elif is_in_time:
        goes_on = not is_dealt
    else:
        is_too_soon = gap.had_lain_for < _LAP_OF_PUSHES  # for a new pile to be due
        has_ended = game.knocker or seemed_over or gap.was_heaped or is_too_soon
        goes_on = may_be_slow and not has_ended and not next_deal.has_begun
    if not goes_on or next_deal.is_held:
        return False
    proof.go_on(may_be_dealt_anew=not (is_in_time or is_announced))
    if is_announced and game.face_up and not gap.was_dark:
        proof.naming.turn_up(centre.pile)
    next_deal.drop()
    return True


def is_next_round(
    game: Game, scene: Scene, proof: Proof, ending: Ending, next_deal: NextDeal, times: Times
) -> bool:
    """The cards may also be a hand that is shown there, or a pile from under a heap."""
    old_pile = proof.centre.gap.pile
    if not next_deal.proof:
        next_deal.restart(scene)
    if scene.centre in ending.hands.values() or not scene.tidy or not next_deal.pile_lies(scene):
        return False
    may_be_old = not proof.saw_it_all or len(scene.centre & old_pile) > 1
    filled_at = proof.centre.filled_at
    was_dealt = next_deal.has_reached_everyone(old_pile, by=filled_at)
    is_half_seen_again = scene.blind and scene.centre <= proof.centre.gap.last_alone
    may_be_old &= scene.centre <= old_pile or is_half_seen_again or not was_dealt
    may_be_shown = game.over and not scene.pads.issuperset({*game.players} - {*ending.hands})
    may_be_shown |= ending.is_requested and not (was_dealt and ending.are_late_hands_all())
    read_at = proof.pad_read_at
    are_showing = read_at - filled_at > times.gathered  # no deal goes on for so long after its pile
    wait = times.gathered * (3 if are_showing or is_half_seen_again else 1)
    has_waited = scene.now - max(filled_at, read_at, ending.pressed_at, proof.since) >= wait
    has_waited &= scene.now - scene.centre_changed_at >= times.patience
    return has_waited or next_deal.is_played_with or not (may_be_old or may_be_shown)


def is_next_round_on_one_slot(scene: Scene, proof: Proof, ending: Ending, times: Times) -> bool:
    """No gathering can be seen there. But late hands, then a card on the idle slot, are a deal."""
    if len(scene.layout) != 1 or not scene.tidy or not ending.are_late_hands_all():
        return False
    is_shown = any(scene.centre & showing.cards for showing in proof.showings.values())
    has_rested = scene.now - scene.centre_changed_at >= times.pile_rest
    centre = proof.centre
    is_in_order = max(centre.lifted_at + times.gathered, proof.pad_read_at) < centre.filled_at
    return has_rested and is_in_order and not is_shown

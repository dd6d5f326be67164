"""Which hands are certain, from what the readers have reported in one round.

Nothing in here knows of turns, buttons or ranks. A hand is unproved unless it was shown, or the
whole round was watched. If a way to fool the proof turns up, make it stricter: a rule that wins a
round back is never needed, since showing does that in four seconds.
"""

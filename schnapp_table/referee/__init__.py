"""Sightings and presses in; moves, hints and a view out. No I/O, and time is an argument."""

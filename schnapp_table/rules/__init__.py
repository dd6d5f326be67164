"""The rules of Schnapp: no I/O, no clock, no randomness."""

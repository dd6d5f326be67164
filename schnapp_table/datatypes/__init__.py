"""The words that all parts share: what enters the referee, and what leaves it."""

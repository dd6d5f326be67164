"""What goes on paper: the deck, the players' guide and the trays. Begin at printouts.py."""

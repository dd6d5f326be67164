"""What goes on paper: the deck and the template for the mat."""

"""What survives a pulled plug: the log of the game, the deck and the settings."""

"""The simulated table. Only the command line imports it."""

"""Finds what is wrong with a table: `doctor` in a terminal, and the self-test on the OLED."""

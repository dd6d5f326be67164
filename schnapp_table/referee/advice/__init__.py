"""The table's best guess at whose turn it is, and at what helps the players now.

A mistake in here costs a press or a hint. The proof and the ending never look at any of it.
"""

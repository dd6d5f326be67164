"""Puts the service on a Pi. It runs before anything is installed: standard library only."""

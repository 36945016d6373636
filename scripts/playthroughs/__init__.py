"""Whole matches that pin each version of a game's rules. See docs/adding-a-game.md."""

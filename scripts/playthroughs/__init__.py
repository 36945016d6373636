"""Whole matches that pin each version of a game's rules. See docs/developers/adding-a-game.md."""

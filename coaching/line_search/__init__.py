"""The search for a line to try, on the practice bots. See docs/developers/methods.md."""

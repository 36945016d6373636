"""The daily Deal. See docs/coaches/competitions.md."""

"""The daily Deal. See docs/daily.md."""

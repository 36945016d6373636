"""Checking the reader's examples, and training it. See docs/developers/reader.md."""

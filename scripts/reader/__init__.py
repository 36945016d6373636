"""Checking the reader's examples, and training it. See docs/reader.md."""

INTERRUPTED = 130
"""The status that shells give a command which Ctrl-C ended."""

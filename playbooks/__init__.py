"""The three texts that an agent reads: their versions, and the editor."""

"""The kit for practice bots: tactics, their vocabulary, speech and voices."""

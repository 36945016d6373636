"""A model's review of one seat: its prompt, and the checks on its reply. No Django."""

"""From a view to a move: by a language model, or by the practice bots. No Django."""

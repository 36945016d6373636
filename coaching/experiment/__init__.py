"""Trials: two versions play the same luck until one is shown to be better. No Django."""

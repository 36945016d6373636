"""Reasons to come back: ratings, ranked matches, autoplay, recaps, points and badges."""

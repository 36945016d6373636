"""The ladder: ratings, ranked matches, autoplay, recaps, points, predictions and badges."""

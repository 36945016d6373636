"""The practice bot that games with hidden roles share."""

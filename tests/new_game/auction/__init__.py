"""Estate Sale: a sealed-bid auction with private values and table talk."""

from auction import words
from auction.rules import AuctionRules
from referee.game import Format, Game

GAME = Game(
    key="auction",
    title="Estate Sale",
    tagline="Three bidders, three lots, sealed bids.",
    formats=[Format("auction", "Play Estate Sale", cost=1, steps=12, calls=18)],
    rules=AuctionRules(),
    rules_text=words.RULES_TEXT,
    describe=words.describe,
    brief=words.brief,
    verdict=words.verdict,
)

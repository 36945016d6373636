"""A debrief's figures as its page shows them, and as the replays' downloads give them."""

from itertools import product
from types import SimpleNamespace

from referee.catalog import load_game


def links_on_chart(shown):
    """Every replay that a dot leads to, by itself or through its list."""
    found = []
    for dot in shown.select(".plot a"):
        links = shown.select(f"{dot['href']} li a") if dot["href"].startswith("#") else [dot]
        found += [link["href"] for link in links]
    return sorted(found)


def table_in(shown, part):
    rows = shown.select(f"#{part} tbody tr, #{part} tfoot tr")
    return {next(row.th.stripped_strings): [cell.text for cell in row("td")] for row in rows}


def replay(client, address):
    """Work out a match from its download alone, by trying every package."""
    file = client.get(f"{address.rstrip('/')}.json").json()
    scenario = load_game(file["game"]).bargaining.scenario(file["setup"])
    scores = file["scores"]
    is_deal = any(event["kind"] == "deal" for event in file["events"])
    possible = map(scenario.scores, product(*(range(len(i.options)) for i in scenario.issues)))
    gains = [(one - scores[0], other - scores[1]) for one, other in possible]
    return SimpleNamespace(
        address=address,
        scores=scores,
        shares=[scenario.share(seat, score) for seat, score in enumerate(scores)],
        is_deal=is_deal,
        left_value=is_deal and any(min(gain) >= 0 < max(gain) for gain in gains),
        is_below=any(
            score < least for score, least in zip(scores, scenario.walk_away, strict=True)
        ),
    )


def counts_of(replays):
    deals = [each for each in replays if each.is_deal]
    return [
        f"{len(deals)} of {len(replays)}",
        f"{sum(each.left_value for each in deals)} of {len(deals)}",
        f"{sum(each.is_below for each in deals)} of {len(deals)}",
    ]

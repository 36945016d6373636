"""Writes confseq_reference.json from the confseq library, which shares no code with ours.

confseq 0.0.11 has wheels up to Python 3.10, so its answers are kept rather than recomputed.
"""

import json
import random
from pathlib import Path

import numpy as np
from confseq.betting import cs_from_martingale, diversified_betting_mart

STAKES = (0.1, 0.25, 0.45, 0.65, 0.8, 0.9, 0.95, 0.99)
BREAKS = 2000
SOURCES = {
    "even": ((-1, 0, 1), (1, 3, 1), 120),
    "ahead": ((-0.5, 0, 0.25, 0.5, 1), (1, 5, 2, 3, 1), 80),
    "behind": ((-1, 0, 1), (3, 6, 1), 150),
    "points": ((-0.35, -0.1, 0, 0.05, 0.2, 0.45), (1, 2, 4, 3, 3, 2), 100),
    "sweep": ((1,), (1,), 8),
}


def wealth(x, mean, theta):
    """`theta` is 1 for the upward purse, 0 for the downward, and 1/2 for half the larger."""
    return diversified_betting_mart(
        x,
        mean,
        lambdas_fns_positive=[lambda x, m, s=s: np.full(len(x), s / m) for s in STAKES],
        lambdas_fns_negative=[lambda x, m, s=s: np.full(len(x), s / (1 - m)) for s in STAKES],
        theta=theta,
        trunc_scale=1,
    )


def case(name, values, weights, count):
    leads = random.Random(name).choices(values, weights, k=count)
    x = (np.array(leads) + 1) / 2
    low, high = cs_from_martingale(
        x, lambda x, m: wealth(x, np.clip(m, 1e-9, 1 - 1e-9), 1 / 2), breaks=BREAKS, alpha=0.05
    )
    crossings = np.flatnonzero(wealth(x, 1 / 2, 1 / 2) >= 1 / 0.05)
    stop = int(crossings[0]) if len(crossings) else count - 1
    return {
        "name": name,
        "leads": leads,
        "bets": stop + 1,
        "purses": [wealth(x, 1 / 2, theta)[stop] for theta in (1, 0)],
        "intervals": [[n + 1, 2 * low[n] - 1, 2 * high[n] - 1] for n in (4, stop, count - 1)],
    }


if __name__ == "__main__":
    lines = [json.dumps(case(name, *source)) for name, source in SOURCES.items()]
    Path(__file__).with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n")

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from bench.tournament import fairness, speed, truth
from competitions.tournaments.draw.design import System


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("bench", choices=["room", "swiss", "deal", "mole", "fair"])
    parser.add_argument("--entrants", type=int, nargs="+")
    fair = parser.add_argument_group("fair")
    fair.add_argument("--case", default="", help="such as job-offer, in place of Deal")
    fair.add_argument("--roles", action="store_true")
    fair.add_argument("--system", type=System, default=System.SWISS)
    fair.add_argument("--copies", type=int, default=17)
    fair.add_argument("--tournaments", type=int, default=50)
    options = parser.parse_args()
    if options.bench == "fair":
        # Other seeds than those on which the standings were tuned.
        seeds = range(2000, 2000 + options.tournaments)
        fairness.report(options.case, options.roles, options.system, options.copies, seeds)
        return
    for entrants in options.entrants or ([100, 300] if options.bench == "swiss" else [30]):
        if options.bench in ("deal", "mole"):
            truth.report(options.bench, entrants)
            continue
        # Django reads its settings once.
        with ProcessPoolExecutor(1, get_context("spawn")) as own_process:
            print(own_process.submit(getattr(speed, options.bench), entrants).result(), flush=True)


if __name__ == "__main__":
    main()

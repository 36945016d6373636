"""Serves the tests' stand-in model on loopback. It is not a language model."""

from argparse import ArgumentParser

from tests.support.stand_in import StandIn

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8099)
    parser.add_argument("--latency", type=float, default=0)
    arguments = parser.parse_args()
    StandIn(arguments.port, arguments.latency).serve_forever()

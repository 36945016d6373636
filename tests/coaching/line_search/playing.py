from coaching.experiment.gain import Gain, aims


def gain(game, before, after, seeds):
    """What the change of texts is worth, against the same opponents and with the same luck."""
    return Gain.between(aims(game, before, seeds), aims(game, after, seeds))

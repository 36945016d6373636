from players.reader import read_playbook


def unread(game, playbook):
    """Return the playbook's sentences that give the bots no tactic."""
    return [each.text for each in read_playbook(game, playbook).sentences if not each.tactics]

"""What a person is told, for every game with talk and open votes."""

from referee.guide import Question

VOTE = Question("Who should be ejected?", {"vote": "Vote out"})
HEARD = "plain claims and accusations"
SPEAK = {"speak": "Send"}

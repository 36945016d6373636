from moderation.rules import Field, Terms, screen


def marked(text: str, field: Field = "playbook", terms: Terms | None = None) -> list[str]:
    """The words that a page would mark in the text."""
    return [text[finding.start : finding.end] for finding in screen(text, field, terms or Terms())]

from referee.sentences import whole_sentences

MESSAGE = "Well now. It is the hats that I want above all. Truly. Take the rest, and be glad of it."


def test_a_message_that_fits_is_whole():
    assert whole_sentences(MESSAGE) == MESSAGE


def test_a_cut_keeps_the_longest_sentence_unless_the_point_is_named():
    assert whole_sentences(MESSAGE, 20, "Truly.") == "Truly."
    assert whole_sentences(MESSAGE, 45) == "It is the hats that I want above all. Truly."


def test_a_sentence_is_never_cut_to_fit():
    assert whole_sentences(MESSAGE, 5) == "It is the hats that I want above all."

from django.urls import get_resolver


def test_no_two_addresses_answer_to_one_name_and_number_of_arguments():
    names = get_resolver().reverse_dict
    for name in (each for each in names if isinstance(each, str)):
        arities = [len(forms[0][1]) for forms, *_ in names.getlist(name)]
        assert len(arities) == len(set(arities)), name

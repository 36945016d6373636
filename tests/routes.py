"""Addresses for every route in the URLconf, whether or not a page links to it."""

from itertools import product

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize


def routes(resolver=None, prefix=""):
    """Each route's whole regular expression, with its view."""
    for entry in (resolver or get_resolver()).url_patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry, regex)
        else:
            yield regex, entry.callback


def every_address(samples, but_for=()):
    """`samples` gives values by parameter name. A route that they cannot fill fails by name."""
    addresses = []
    for regex, view in routes():
        if regex.startswith(but_for):
            continue
        template, names = normalize(regex)[0]
        values = dict(samples)
        if model_admin := getattr(view, "model_admin", None):
            values["object_id"] = model_admin.model.objects.values_list("pk", flat=True)[:5]
        missing = [name for name in names if not values.get(name)]
        assert not missing, f"The route /{template} needs sample values for {missing}"
        for chosen in product(*(values[name] for name in names)):
            addresses.append("/" + template % dict(zip(names, chosen, strict=True)))
    return list(dict.fromkeys(addresses))

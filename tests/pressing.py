"""Pressing a page's buttons as a browser would."""

from urllib.parse import urldefrag

from tests.making import shared_page


def label_of(button):
    return " ".join(button.get_text().split())


def button_on(response, label):
    """The first whose label starts with these words."""
    buttons = shared_page(response).select("main button")
    found = [button for button in buttons if label_of(button).startswith(label)]
    assert found, f"No {label!r} among {list(map(label_of, buttons))}"
    return found[0]


def form_of(button):
    if button.has_attr("form"):
        return button.find_parent("html").find("form", id=button["form"])
    return button.find_parent("form")


def sent_by(button):
    form = form_of(button)
    data = {area["name"]: area.text.removeprefix("\n") for area in form.select("textarea")}
    data |= {field["name"]: field.get("value", "") for field in form.select("input[name]")}
    for menu in form.select("select"):
        data[menu["name"]] = (menu.select_one("[selected]") or menu.option)["value"]
    return data | ({button["name"]: button.get("value", "")} if button.has_attr("name") else {})


def press(client, response, label, **typed):
    """The page that the button leads to."""
    button = button_on(response, label)
    assert not button.has_attr("disabled")
    action = button.get("formaction") or form_of(button).get("action") or response.wsgi_request.path
    return client.post(urldefrag(action).url, sent_by(button) | typed, follow=True)


def reason_for(button):
    """What a disabled button's page says of it."""
    assert button.has_attr("disabled")
    root = button.find_parent("html")
    return " ".join(root.find(id=each).get_text() for each in button["aria-describedby"].split())

import re
from collections import Counter
from html import unescape
from urllib.parse import urldefrag, urljoin, urlsplit

from django.urls import resolve

LINK = re.compile(r'<a [^>]*?href="([^"]*)"')
OF_EACH_ROUTE = 2


def crawl(client, *starts):
    """The responses that the client reaches by links, by address: the first few of each route."""
    responses, waiting, visits = {}, list(starts), Counter()
    while waiting:
        url = waiting.pop(0)
        route = resolve(urlsplit(url).path).route
        if url in responses or visits[route] == OF_EACH_ROUTE:
            continue
        visits[route] += 1
        responses[url] = response = client.get(url, follow=True)
        if response["Content-Type"].startswith("text/html"):
            here = response.request["PATH_INFO"]
            links = (urldefrag(urljoin(here, unescape(a))).url for a in LINK.findall(response.text))
            waiting += [link for link in links if link.startswith("/")]
    return responses

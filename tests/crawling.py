from urllib.parse import urldefrag, urljoin

from tests.making import page


def crawl(client, *starts):
    """Every response that the client can reach by links, by address."""
    responses, waiting = {}, list(starts)
    while waiting:
        url = waiting.pop()
        if url in responses:
            continue
        responses[url] = response = client.get(url, follow=True)
        if response["Content-Type"].startswith("text/html"):
            here = response.request["PATH_INFO"]
            links = (
                urldefrag(urljoin(here, a["href"])).url for a in page(response).select("a[href]")
            )
            waiting += [link for link in links if link.startswith("/")]
    return responses

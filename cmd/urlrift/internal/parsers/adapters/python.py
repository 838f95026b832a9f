import json
import sys
from urllib.parse import urljoin, urlsplit


def read(text, base):
    joined = text if base is None else urljoin(base, text)
    url = urlsplit(joined)
    url.port  # raises for a port that is no number from 0 to 65535
    # The getters lowercase the host, strip its brackets and make the port a
    # number, all of which netloc and geturl() keep as written.
    userinfo, at, address = url.netloc.rpartition("@")
    before, bracket, after = address.partition("[")
    if bracket:
        inside, closing, after = after.partition("]")
        host = bracket + inside + closing
        _, colon, port = after.partition(":")
    else:
        host, colon, port = before.partition(":")
    return {
        "valid": True,
        # geturl() would write the "ws:b" that urljoin returned as "ws:///b".
        "href": url.geturl() if base is None else joined,
        "scheme": url.scheme or None,
        "userinfo": userinfo if at else None,
        "host": host if url.netloc else None,
        "port": port if colon else None,
        "path": url.path,
        "query": url.query or None,
        "fragment": url.fragment or None,
        "empty_or_absent": ["host", "query", "fragment"],
    }


for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        answer = read(request["input"], request["base"])
    except ValueError as error:
        answer = {"valid": False, "error": str(error)}
    except Exception as error:
        answer = {"crash": repr(error)}
    print(json.dumps(answer), flush=True)

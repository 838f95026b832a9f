import json, platform, sys
from urllib.parse import urljoin, urlsplit

def read(text, base):
    href = text if base is None else urljoin(base, text)
    url = urlsplit(href)
    url.port  # raises for a bad port, which is a rejection
    # Not url.username, which leaves out the password; not url.hostname, which is
    # lowercased and has no brackets; not url.port, which makes "080" the number 80.
    userinfo, at, host = url.netloc.rpartition("@")
    port = None  # never the scheme's default
    if ":" in host.rpartition("]")[2]:
        host, _, port = host.rpartition(":")
    answer = {
        "valid": True,
        "href": href,  # not url.geturl(), which writes "ws:b" as "ws:///b"
        "scheme": url.scheme or None,  # None is absent, and "" is empty
        "userinfo": userinfo if at else None,
        "host": host or None,
        "port": port,
        "path": url.path,  # never None, and not decoded
        "query": url.query or None,
        "fragment": url.fragment or None,
        # urlsplit gives "" for the query of both "/a?" and "/a".
        "empty_or_absent": ["host", "query", "fragment"],
    }
    if host and url.scheme in ("http", "https", "ws", "wss"):
        answer["request_target"] = url.path or "/"
        if url.query:
            answer["request_target"] += "?" + url.query
    return answer

for line in sys.stdin.buffer:  # UTF-8, whatever the locale
    request = json.loads(line)
    try:
        answer = read(request["input"], request["base"])
    except ValueError as error:
        answer = {"valid": False, "error": str(error)}
    except Exception as error:  # no rejection, but a fault of the parser
        answer = {"crash": repr(error)}
    answer.update(parser="urlsplit", version=platform.python_version())
    print(json.dumps(answer), flush=True)

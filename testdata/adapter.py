import json, sys
from urllib.parse import urljoin, urlsplit
for line in sys.stdin:
    request = json.loads(line)
    try:
        url = urlsplit(urljoin(request["base"] or "", request["input"]))
        answer = {"valid": True, "path": url.path}
    except ValueError as error:
        answer = {"valid": False, "error": str(error)}
    print(json.dumps(answer), flush=True)

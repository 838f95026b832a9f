"""libcurl's URL API. No transfer is ever made. With --version, it prints the library's."""
import ctypes
import ctypes.util
import json
import re
import sys

# From curl/urlapi.h.
URL, SCHEME, USER, PASSWORD, OPTIONS, HOST, PORT, PATH, QUERY, FRAGMENT, ZONEID = range(11)
NON_SUPPORT_SCHEME, GUESS_SCHEME = 1 << 3, 1 << 9

library = next(filter(None, map(ctypes.util.find_library, ["curl", "curl-gnutls", "libcurl.dll"])), None)
if library is None:
    sys.exit("libcurl was not found")
curl = ctypes.CDLL(library)
if not hasattr(curl, "curl_url_strerror"):
    sys.exit("libcurl is too old")
curl.curl_version.restype = ctypes.c_char_p
curl.curl_url.restype = ctypes.c_void_p
curl.curl_url_strerror.restype = ctypes.c_char_p
curl.curl_url_set.argtypes = [ctypes.c_void_p, ctypes.c_int, ctypes.c_char_p, ctypes.c_uint]
curl.curl_url_get.argtypes = [ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(ctypes.c_char_p), ctypes.c_uint]
curl.curl_url_cleanup.argtypes = [ctypes.c_void_p]
curl.curl_free.argtypes = [ctypes.c_void_p]


def get(handle, part):
    content = ctypes.c_char_p()
    if curl.curl_url_get(handle, part, ctypes.byref(content), 0) != 0 or content.value is None:
        return None
    text = content.value.decode(errors="surrogateescape")
    curl.curl_free(content)
    # libcurl decodes a host, and JSON cannot hold the byte of "%FF".
    return re.sub("[\udc80-\udcff]", lambda byte: "%%%02X" % (ord(byte[0]) - 0xDC00), text)


def userinfo(handle):
    parts = [(delimiter, get(handle, part)) for delimiter, part in [("", USER), (":", PASSWORD), (";", OPTIONS)]]
    present = [delimiter + text for delimiter, text in parts if text is not None]
    return "".join(present) if present else None


def host(handle):
    name, zone = get(handle, HOST), get(handle, ZONEID)
    return name if name is None or zone is None else f"{name[:-1]}%25{zone}]"


def read(handle, texts):
    # A transfer guesses a missing scheme. A second URL is resolved against the first, 
    # without the CURLU_URLENCODE and CURLU_ALLOW_SPACE that libcurl adds for a redirect.
    for text, guess in zip(texts, [GUESS_SCHEME, 0]):
        code = curl.curl_url_set(handle, URL, text.encode(), NON_SUPPORT_SCHEME | guess)
        if code != 0:
            return {"valid": False, "error": curl.curl_url_strerror(code).decode()}
    return {
        "valid": True,
        "href": get(handle, URL),
        "scheme": get(handle, SCHEME),
        "userinfo": userinfo(handle),
        "host": host(handle),
        "port": get(handle, PORT),
        "path": get(handle, PATH),
        "query": get(handle, QUERY) or None,
        "fragment": get(handle, FRAGMENT) or None,
        "empty_or_absent": ["host", "port", "query", "fragment"],
    }


def answer(request):
    texts = [text for text in (request["base"], request["input"]) if text is not None]
    if any("\0" in text for text in texts):
        return {"skip": True, "error": "NUL would end the C string"}
    handle = curl.curl_url()
    try:
        return read(handle, texts)
    finally:
        curl.curl_url_cleanup(handle)


if sys.argv[1:] == ["--version"]:
    print(curl.curl_version().decode().split()[0])
else:
    for line in sys.stdin.buffer:
        print(json.dumps(answer(json.loads(line))), flush=True)

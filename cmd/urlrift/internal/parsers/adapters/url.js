// The URL class, in Node.js and in a browser.

// The getters of URL give "" for both absent and empty; the href tells which.
function read(input, base) {
  const url = new URL(input, base ?? undefined);
  const [beforeFragment] = url.href.split("#");
  return {
    valid: true,
    href: url.href,
    scheme: url.protocol.slice(0, -1),
    userinfo: url.password ? `${url.username}:${url.password}` : url.username || null,
    host: url.hostname || (url.href.startsWith(`${url.protocol}//${url.pathname}`) ? "" : null),
    port: url.port || null,
    path: url.pathname,
    query: beforeFragment.includes("?") ? url.search.slice(1) : null,
    fragment: url.href.includes("#") ? url.hash.slice(1) : null,
  };
}

function isRejection(error) {
  return error instanceof TypeError && /Invalid (base )?URL/.test(error.message);
}

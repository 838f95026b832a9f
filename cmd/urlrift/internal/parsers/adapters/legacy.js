const legacy = require("node:url");

function read(input, base) {
  const resolved = base === null ? input : legacy.resolve(base, input);
  const url = legacy.parse(resolved);
  // hostname has no brackets, and host ends in the port.
  const host = url.port ? url.host.slice(0, -`:${url.port}`.length) : url.host;
  // host is "" for "x:/a" and null for "file:/a"; the href shows that only the second has one.
  const hasSlashes = url.href.startsWith(`${url.protocol ?? ""}//`) && (url.slashes || url.protocol === "file:");
  return {
    valid: true,
    href: base === null ? url.href : resolved,
    scheme: url.protocol?.slice(0, -1) ?? null,
    // auth is decoded, and format escapes it as in the href.
    userinfo: url.auth ? legacy.format({ auth: url.auth, host: "h" }).slice(0, -"@h".length) : null,
    host: host || (hasSlashes ? "" : null),
    port: url.port,
    path: url.pathname ?? "",
    query: url.query,
    fragment: url.hash?.slice(1) ?? null,
    empty_or_absent: ["userinfo", "port"],
  };
}

// A URIError is the documented answer to a userinfo that cannot be decoded.
function isRejection(error) {
  return error instanceof URIError || ["ERR_INVALID_URL", "ERR_INVALID_ARG_VALUE"].includes(error.code);
}

// The getters of URL give "" for both absent and empty; the href tells which.
function read(input, base) {
  const url = new URL(input, base ?? undefined);
  const [beforeFragment] = url.href.split("#");
  return {
    valid: true,
    href: url.href,
    scheme: url.protocol.slice(0, -1),
    userinfo: url.password ? `${url.username}:${url.password}` : url.username || null,
    host: url.href.startsWith(`${url.protocol}//`) ? url.hostname : null,
    port: url.port || null,
    path: url.pathname,
    query: beforeFragment.includes("?") ? url.search.slice(1) : null,
    fragment: url.href.includes("#") ? url.hash.slice(1) : null,
  };
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { input, base } = JSON.parse(line);
  let answer;
  try {
    answer = read(input, base);
  } catch (error) {
    answer = { valid: false, error: error.message };
  }
  console.log(JSON.stringify(answer));
});

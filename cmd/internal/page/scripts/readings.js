// The table of the two readings, and this browser's.
import { faint, h } from "./dom.js";
import { value } from "./excerpt.js";

export const components = ["scheme", "userinfo", "host", "port", "path", "query", "fragment"];

export const tablesMayBeBehind = (record) => (record.notes ?? []).some(({ id }) => id === "unicode-tables");

// The getters of URL give "" for both absent and empty; the href tells which.
function browserReading({ input, base }) {
  let url;
  try {
    url = new URL(input, base);
  } catch {
    return { valid: false };
  }
  const { href, protocol, username, password } = url;
  const where = (present, text) => (present ? text : null);
  const query = where(href.split("#")[0].includes("?"), url.search.slice(1));
  return {
    valid: true, href, query, scheme: protocol.slice(0, -1), path: url.pathname, port: url.port || null,
    userinfo: password ? `${username}:${password}` : username || null,
    host: where(href.startsWith(`${protocol}//`), url.hostname),
    fragment: where(href.includes("#"), url.hash.slice(1)),
    request_target: where(/^(http|ws)s?:$/.test(protocol), query === null ? url.pathname : `${url.pathname}?${query}`),
  };
}

function row({ name, framesDiffer, browserDeparts, cells: [rfcCell, whatwgCell, browserCell] }) {
  return h("tr", { "data-row": name, class: framesDiffer ? "differs" : "" },
    h("th", { scope: "row" }, name.replace("_", " ")),
    h("td", {}, rfcCell),
    h("td", {}, whatwgCell),
    h("td", browserDeparts ? { class: "departs" } : {}, browserCell));
}

function verdictRow(record, browser) {
  const { rfc, whatwg } = record;
  const verdict = (reading) => (reading.valid ? "accepts" : "rejects");
  const browserMayBeRight = browser.valid && tablesMayBeBehind(record);
  return row({
    name: "verdict",
    framesDiffer: rfc.valid !== whatwg.valid,
    browserDeparts: browser.valid !== whatwg.valid && !browserMayBeRight,
    cells: [
      [verdict(rfc), faint(rfc.valid ? `: ${rfc.kind}` : "; lenient split:")],
      verdict(whatwg),
      [verdict(browser), browserMayBeRight && faint("; its Unicode tables may be newer than urlrift's")],
    ],
  });
}

export function readings(record, request) {
  const { rfc, whatwg, differences } = record;
  const browser = browserReading(request);
  const valueRow = (name, framesDiffer) => row({
    name,
    framesDiffer,
    browserDeparts: whatwg.valid && browser.valid && browser[name] !== whatwg[name],
    cells: [
      value(rfc[name], whatwg[name]),
      whatwg.valid && value(whatwg[name], rfc[name]),
      browser.valid && value(browser[name], browser[name] === whatwg[name] ? rfc[name] : whatwg[name]),
    ],
  });
  const bothAccept = rfc.valid && whatwg.valid;
  const hasTarget = rfc.request_target !== null || whatwg.request_target !== null;
  const headings = ["RFC 3986", "WHATWG", "This browser"].map((name) => h("th", { scope: "col" }, name));
  return [
    h("table", { id: "readings", class: "sides" },
      h("thead", {}, h("tr", {}, h("td", {}), headings)),
      h("tbody", {},
        verdictRow(record, browser),
        components.map((name) => valueRow(name, differences.some((d) => d.component === name))),
        ["href", "request_target"].map((name) => valueRow(name, bothAccept && rfc[name] !== whatwg[name])))),
    hasTarget && h("p", { class: "faint" }, "The request target is what an HTTP client sends: the path and the query, and never the fragment."),
  ];
}

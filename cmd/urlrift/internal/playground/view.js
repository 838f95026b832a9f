// Builds the page's parts. Text only ever becomes text nodes.
import { between, isSpelled, toNotation, unitsOfText } from "./notation.js";

const components = ["scheme", "userinfo", "host", "port", "path", "query", "fragment"];
const maxDrawn = 2000; // characters of one value

export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const faint = (...children) => h("span", { class: "faint" }, children);

function draw(units) {
  const nodes = units.slice(0, maxDrawn).map(({ label }) => (isSpelled(label) ? h("span", { class: "unseen" }, label) : label));
  return units.length > maxDrawn ? [...nodes, "…"] : nodes;
}

function value(text) {
  if (text === null || text === undefined) return faint("(none)");
  if (text === "") return faint("(empty)");
  const start = text.slice(0, 2 * (maxDrawn + 1)); // a character takes up to two UTF-16 code units
  return h("code", {}, draw(unitsOfText(start)));
}

function marked(units, start, end) {
  const before = between(units, 0, start);
  return h("code", {}, before.length > 200 && "…", draw(before.slice(-200)),
    h("mark", {}, draw(between(units, start, end))), draw(between(units, end, Infinity)));
}

function cut(units, pieces) {
  const nodes = [];
  let done = 0;
  for (const { component, start, end } of pieces) {
    if (start === end && component === "path") continue;
    nodes.push(draw(between(units, done, start)),
      h("span", { class: "piece", "data-component": component, title: component }, draw(between(units, start, end))));
    done = end;
  }
  return h("dd", { class: "cut" }, h("code", {}, nodes, draw(between(units, done, Infinity))));
}

// drawings shows where each frame cuts the input into components, and the base too if they cut it differently.
function drawings({ input_cuts: ofInput, base_cuts: ofBase }, texts) {
  const both = (units, { rfc, whatwg }, suffix) => [h("dt", {}, `RFC 3986${suffix}`), cut(units, rfc), h("dt", {}, `WHATWG${suffix}`), cut(units, whatwg)];
  const baseMatters = JSON.stringify(ofBase.rfc) !== JSON.stringify(ofBase.whatwg);
  return [h("dl", { class: "facts cuts" }, both(texts.input, ofInput, ""), baseMatters && both(texts.base, ofBase, ", base")),
    h("p", { class: "row key" }, components.map((name) => h("span", { class: "piece", "data-component": name }, name)))];
}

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
  return {
    valid: true, href, scheme: protocol.slice(0, -1), path: url.pathname, port: url.port || null,
    userinfo: password ? `${username}:${password}` : username || null,
    host: where(href.startsWith(`${protocol}//`), url.hostname),
    query: where(href.split("#")[0].includes("?"), url.search.slice(1)),
    fragment: where(href.includes("#"), url.hash.slice(1)),
  };
}

function table({ rfc, whatwg, differences }, browser) {
  const row = ({ name, framesDiffer, browserDiffers, cells: [rfcCell, whatwgCell, browserCell] }) =>
    h("tr", framesDiffer ? { class: "differs" } : {},
      h("th", { scope: "row" }, name),
      h("td", {}, rfcCell),
      h("td", {}, whatwgCell),
      h("td", browserDiffers ? { class: "departs" } : {}, browserCell));
  const verdict = (reading) => (reading.valid ? "accepts" : "rejects");
  const rfcVerdict = [verdict(rfc), faint(rfc.valid ? `: ${rfc.kind}` : "; lenient split:")];
  const verdictRow = row({
    name: "verdict",
    framesDiffer: rfc.valid !== whatwg.valid,
    browserDiffers: browser.valid !== whatwg.valid,
    cells: [rfcVerdict, verdict(whatwg), verdict(browser)],
  });
  const componentRows = [...components, "href"].map((name) => row({
    name,
    framesDiffer: differences.some((d) => d.component === name),
    browserDiffers: whatwg.valid && browser.valid && browser[name] !== whatwg[name],
    cells: [value(rfc[name]), whatwg.valid && value(whatwg[name]), browser.valid && value(browser[name])],
  }));
  const headings = ["RFC 3986", "WHATWG", "This browser"].map((name) => h("th", { scope: "col" }, name));
  return h("table", { id: "readings" },
    h("thead", {}, h("tr", {}, h("td", {}), headings)),
    h("tbody", {}, verdictRow, componentRows));
}

function rfcRejection(errors, texts) {
  const places = [...new Set(errors.map((e) => e.in))].join(" and the ");
  const items = errors.map((e) => {
    const hint = e.hint ? `; ${e.hint}` : "";
    return h("li", {}, marked(texts[e.in], e.offset, e.offset + 1), " ", faint(`rule ${e.rule}: ${e.message}${hint}`));
  });
  return [h("p", {}, `RFC 3986 rejects the ${places}:`), h("ul", {}, items)];
}

function rejections({ record: { rfc, whatwg }, failure_meaning: meaning }, texts) {
  const failure = whatwg.failure ?? whatwg.base_failure;
  return [
    rfc.errors.length > 0 && rfcRejection(rfc.errors, texts),
    failure && h("p", {}, `WHATWG rejects the ${whatwg.failure ? "input" : "base"}: `, h("code", {}, failure), " ", faint(meaning)),
  ];
}

function causeCard(cause, severity, findings, texts) {
  const cite = (citation, label) => h("dd", {}, citation.does, " ", h("a", { href: citation.url, target: "_blank", rel: "noreferrer" }, label));
  return h("article", { class: "card cause", "data-severity": severity },
    h("div", { class: "row" }, h("h3", {}, cause.id), h("span", { class: "badge" }, severity), faint(cause.title)),
    h("dl", { class: "facts" },
      findings.map((f) => [h("dt", {}, f.in === "base" ? `base, ${f.component}` : f.component), h("dd", {}, marked(texts[f.in], f.start, f.end))]),
      h("dt", {}, "RFC 3986"), cite(cause.rfc, `Section ${cause.rfc.section}`),
      h("dt", {}, "WHATWG"), cite(cause.whatwg, `#${cause.whatwg.section}`),
      h("dt", {}, "Matters"), h("dd", {}, cause.matters), h("dt", {}, "Advice"), h("dd", {}, cause.advice)));
}

function portableCard(portable, caveats) {
  const spelling = value(portable);
  const copy = h("button", { type: "button", id: "copy" }, "Copy");
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(portable);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(spelling);
      copy.textContent = "Selected: copy it with the keyboard";
    }
  });
  return h("section", { class: "card", id: "portable" }, h("h3", {}, "Portable spelling"),
    portable !== null && h("p", { class: "row" }, spelling, copy), caveats.map((text) => h("p", { class: "faint" }, text)));
}

export function verdictLine({ record, meaning }) {
  return [h("strong", { id: "outcome" }, record.outcome),
    record.severity !== "none" && h("span", { class: "badge", "data-severity": record.severity }, record.severity),
    faint(record.reason ?? meaning)].filter(Boolean);
}

export function result(answer, request, texts, catalogue) {
  const { record } = answer;
  if (record.outcome === "refused") return [];
  const causeIds = [...new Set(record.causes.map((f) => f.id))];
  const cards = causeIds.map((id) => {
    const cause = catalogue.find((each) => each.id === id);
    const severity = answer.severities[record.causes.findIndex((f) => f.id === id)];
    const findings = record.causes.filter((f) => f.id === id);
    return causeCard(cause, severity, findings, texts);
  });
  return [
    h("section", { class: "card" },
      drawings(answer, texts), table(record, browserReading(request)), rejections(answer, texts), (answer.notes ?? []).map((text) => h("p", {}, text))),
    ...cards,
    (record.portable !== null || answer.caveats) && portableCard(record.portable, answer.caveats ?? []),
  ].filter(Boolean);
}

export function steps(sections) {
  return (sections ?? []).flatMap((section) => [h("h3", {}, section.title),
    ...section.steps.map((step) => h("p", {}, faint(step.action), " ", step.text !== null && value(step.text)))]);
}

// The example is in the button's data attributes, where the click listener in main.js reads it.
export function exampleButton({ input, base = "" }, attributes = {}, label = h("code", {}, input)) {
  return h("button", { type: "button", "data-input": input, "data-base": base, title: base && `against ${base}`, ...attributes }, label);
}

export function catalogueRows(causes) {
  return causes.filter((cause) => cause.examples).map((cause) => h("div", { class: "row", role: "group", "aria-label": cause.id },
    faint(h("b", {}, cause.id), ` ${cause.title}`), cause.examples.map((example) => exampleButton(example, {},
      [h("code", {}, example.input), example.base && h("small", {}, ` against ${example.base}`)]))));
}

const signs = { keeps: ".", escapes: "%", rejects: "x", delimiter: "d", lowercases: "l", removes: "-" };

export function characterTable(caption, rows, key) {
  const cell = (row) => ({ input, rfc, whatwg }, i) => {
    const title = `${row.label} in the ${components[i]}: RFC 3986 ${rfc}, WHATWG ${whatwg}`;
    return h("td", {}, exampleButton({ input: toNotation(input) },
      { title, "aria-label": title, class: rfc === whatwg ? "" : "apart", tabindex: -1 }, signs[rfc] + signs[whatwg]));
  };
  return h("table", {}, h("caption", {}, caption),
    h("thead", {}, h("tr", {}, h("td", {}), ["sch", "user", "host", "port", "path", "qry", "frag"].map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, h("th", { scope: "row" }, row.label), row[key].map(cell(row))))));
}

// makeGrid gives a table of buttons one tab stop, which the arrow keys move.
export function makeGrid(grid) {
  const buttons = [...grid.querySelectorAll("button")];
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -components.length, ArrowDown: components.length };
  buttons[0].tabIndex = 0;
  grid.addEventListener("focusin", ({ target }) => {
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
  });
  grid.addEventListener("keydown", (event) => {
    if (!(event.key in moves)) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + moves[event.key]]?.focus();
  });
  return grid;
}

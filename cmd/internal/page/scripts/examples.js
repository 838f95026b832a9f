// The study set, the catalogue's examples and the character tables.
import { byId, faint, fill, h } from "./dom.js";
import { isolateWords } from "./excerpt.js";
import { toNotation } from "./notation.js";
import { components } from "./readings.js";

// The example is in the button's data attributes, where the click listener in main.js reads it.
function exampleButton({ input, base = "" }, attributes, ...label) {
  return h("button", { type: "button", "data-input": input, "data-base": base, ...attributes }, label);
}

// withOneTabStop makes the arrow keys move among the buttons in a group, and Tab leave it.
function withOneTabStop(group, columns) {
  const buttons = [...group.querySelectorAll("button")];
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const setTabStop = (stop) => {
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  };
  setTabStop(buttons[0]);
  group.addEventListener("focusin", ({ target }) => setTabStop(target));
  group.addEventListener("keydown", (event) => {
    if (!(event.key in moves) || event.altKey || event.metaKey) return; // with those, Left is the browser's Back
    event.preventDefault();
    const next = buttons[buttons.indexOf(event.target) + moves[event.key]];
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
  });
  return group;
}

function causeRow({ id, title, examples }) {
  return h("div", { class: "row", role: "group", "aria-label": id },
    faint(h("b", {}, id), ` ${title}`),
    examples.map((example) => exampleButton(example, {}, h("code", {}, isolateWords(example.input)), example.base && h("small", {}, ` against ${example.base}`))));
}

function familyCard(family, causes) {
  const rows = causes.filter(({ id }) => family.causes.includes(id)).map(causeRow);
  return h("section", { class: "card" }, h("h3", {}, family.title),
    withOneTabStop(h("div", { role: "toolbar", "aria-label": family.title }, rows), 1));
}

const signs = { keeps: ".", escapes: "%", rejects: "x", delimiter: "d", lowercases: "l", removes: "-" };

// The caption and the legend are in the table's head, which stays in view.
function characterTable(caption, rows, key) {
  const cell = (row) => ({ input, rfc, whatwg }, i) => {
    const title = `${row.label} in the ${components[i]}: RFC 3986 ${rfc}, WHATWG ${whatwg}`;
    return h("td", {}, exampleButton({ input: toNotation(input) },
      { title, "aria-label": title, class: rfc === whatwg ? "" : "apart" }, signs[rfc] + signs[whatwg]));
  };
  const legend = Object.entries(signs).map(([meaning, sign]) => h("span", {}, h("code", {}, sign), ` ${meaning}`));
  const table = h("table", { "aria-label": caption },
    h("colgroup", {}, h("col", { class: "labels" }), h("col", { span: components.length })),
    h("thead", {},
      h("tr", {}, h("td", { colspan: 1 + components.length, class: "caption" },
        h("b", {}, caption), h("div", { class: "row legend" }, h("span", {}, "RFC 3986, then WHATWG:"), legend))),
      h("tr", {}, h("td", {}), ["sch", "user", "host", "port", "path", "qry", "frag"].map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, h("th", { scope: "row" }, row.label), row[key].map(cell(row))))));
  return withOneTabStop(table, components.length);
}

export function showExamples({ set, causes, families, characters }) {
  byId("set").append(...set.map((line) => exampleButton(line, { title: `against ${line.base}` }, h("code", {}, line.input))));
  fill(byId("catalogue"), families.map((family) => familyCard(family, causes)));
  fill(byId("tables"), characterTable("Special scheme (http)", characters, "special"), characterTable("Other scheme (x)", characters, "other"));
}

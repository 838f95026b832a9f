// The two frames' steps side by side, a row a component.
import { faint, h } from "./dom.js";
import { value } from "./excerpt.js";

const validationErrors = "whatwg-validation-errors";
const normalization = "rfc-normalization";

// WHATWG's steps are named by their state. Those of RFC 3986 are parsing, unless they say otherwise.
const rfcStages = { "rfc-resolution": "resolution" };

function stepItem({ stage, action, text, clipped }) {
  return h("li", {}, stage && [h("b", {}, stage), " "], faint(action),
    text !== null && [" ", value(text)], clipped && faint(" (without its middle)"));
}

const stagedSteps = ({ id, steps }) => steps.map((step) => ({ ...step, stage: step.state ?? rfcStages[id] }));

const stepList = (steps) => h("ol", {}, steps.map(stepItem));

// A step about the input as a whole goes above the components' rows if it comes
// before all of its frame's steps about a component, and otherwise below them.
function byRow(sections) {
  const rows = new Map();
  let wholeRow = "input";
  for (const step of sections.flatMap(stagedSteps)) {
    if (step.components.length > 0) wholeRow = "result";
    for (const name of step.components.length > 0 ? step.components : [wholeRow]) {
      rows.set(name, [...(rows.get(name) ?? []), step]);
    }
  }
  return rows;
}

function table(sections, stepRows, rfcAccepts) {
  const [rfc, whatwg] = ["rfc-", "whatwg-"].map((prefix) => byRow(sections.filter(({ id }) => id.startsWith(prefix))));
  const verdict = rfcAccepts ? "accepted" : "rejected; only a lenient parser gets this far";
  rfc.set("result", [...(rfc.get("result") ?? []), { stage: "verdict", action: verdict, text: null }]);
  const row = ({ component, workings }) => {
    if (!rfc.has(component) && !whatwg.has(component) && workings !== "part") return null;
    const cell = (steps) => h("td", {}, steps ? stepList(steps) : faint("no step"));
    return h("tr", { "data-row": component, class: workings === "part" ? "differs" : "" },
      h("th", { scope: "row" }, component,
        workings === "part" && h("small", {}, "they part"),
        workings === "unreached" && h("small", {}, "not compared")),
      cell(rfc.get(component)), cell(whatwg.get(component)));
  };
  return h("table", { id: "workings", class: "sides" },
    h("thead", {}, h("tr", {}, h("td", {}), ["RFC 3986", "WHATWG"].map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", {}, [{ component: "input" }, ...stepRows, { component: "result" }].map(row)));
}

// Neither normalization nor a validation error is part of a reading, so they stand below the table.
export function working({ record, steps: sections, step_rows: stepRows }) {
  if (!sections) return faint("An input that is refused has no steps.");
  const standsApart = ({ id }) => id === normalization || id === validationErrors;
  return [
    table(sections.filter((section) => !standsApart(section)), stepRows, record.rfc.valid),
    sections.filter(standsApart).map(({ id, title, steps }) => h("section", { id }, h("h3", {}, title), stepList(steps))),
  ];
}

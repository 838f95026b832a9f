// The long answer: how each frame cuts the input, what it reads or rejects, and each cause.
import { faint, h } from "./dom.js";
import { brief, excerpt, roomy } from "./excerpt.js";
import { inIndexes } from "./notation.js";
import { components, readings } from "./readings.js";

const piece = ({ component }) => h("span", { class: "piece", "data-component": component, title: component });

function cut(text, pieces) {
  const shown = pieces.filter(({ component, start, end }) => start < end || component !== "path");
  return h("dd", { class: "cut" }, excerpt(text, inIndexes(text, shown), roomy, piece));
}

// cuts shows where each frame cuts the input into components, and the base too if they cut it differently.
function cuts({ input_cuts: ofInput, base_cuts: ofBase }, texts) {
  const both = (text, { rfc, whatwg }, suffix) => [h("dt", {}, `RFC 3986${suffix}`), cut(text, rfc), h("dt", {}, `WHATWG${suffix}`), cut(text, whatwg)];
  const baseMatters = ofBase.rfc && ofBase.whatwg && JSON.stringify(ofBase.rfc) !== JSON.stringify(ofBase.whatwg);
  return [h("dl", { class: "facts cuts" }, both(texts.input, ofInput, ""), baseMatters && both(texts.base, ofBase, ", base")),
    h("p", { class: "row key" }, components.map((name) => h("span", { class: "piece", "data-component": name }, name)))];
}

const marked = (text, spans) => excerpt(text, inIndexes(text, spans), brief);

// Violations that read alike share one excerpt.
function rfcRejection(errors, texts) {
  const places = [...new Set(errors.map((e) => e.in))].join(" and the ");
  const describe = (e) => `rule ${e.rule}: ${e.message}${e.hint ? `; ${e.hint}` : ""}`;
  const groups = Map.groupBy(errors, (e) => `${e.in} ${describe(e)}`);
  const items = [...groups.values()].map((group) => {
    const spans = group.map(({ offset }) => ({ start: offset, end: offset + 1 }));
    return h("li", {}, marked(texts[group[0].in], spans), " ", faint(describe(group[0])));
  });
  return [h("p", {}, `RFC 3986 rejects the ${places}:`), h("ul", { id: "violations" }, items)];
}

function rejections({ record: { rfc, whatwg }, failure_meaning: meaning }, texts) {
  const failure = whatwg.failure ?? whatwg.base_failure;
  return [
    rfc.errors.length > 0 && rfcRejection(rfc.errors, texts),
    failure && h("p", {}, `WHATWG rejects the ${whatwg.failure ? "input" : "base"}: `, h("code", {}, failure), " ", faint(meaning)),
  ];
}

function causeCard(cause, findings, texts) {
  const { severity } = findings[0];
  const cite = (citation, label) => h("dd", {}, citation.does, " ", h("a", { href: citation.url, target: "_blank", rel: "noreferrer" }, label));
  const places = [...Map.groupBy(findings, (f) => f.in)].map(([place, found]) => {
    const names = [...new Set(found.map((f) => f.component))].join(", ");
    return [h("dt", {}, place === "base" ? `base, ${names}` : names), h("dd", {}, marked(texts[place], found))];
  });
  return h("article", { class: "card cause", "data-severity": severity },
    h("div", { class: "row" }, h("h3", {}, cause.id), h("span", { class: "badge" }, severity), faint(cause.title)),
    h("dl", { class: "facts" }, places,
      h("dt", {}, "RFC 3986"), cite(cause.rfc, `Section ${cause.rfc.section}`),
      h("dt", {}, "WHATWG"), cite(cause.whatwg, `#${cause.whatwg.section}`),
      cause.parsers && [h("dt", {}, "Parsers"), h("dd", {}, cause.parsers)],
      h("dt", {}, "Matters"), h("dd", {}, cause.matters), h("dt", {}, "Advice"), h("dd", {}, cause.advice)));
}

export function causeCards({ record }, causes, texts) {
  return causes.map((cause) => causeCard(cause, record.causes.filter((f) => f.id === cause.id), texts));
}

export function result(answer, texts, request) {
  const { record } = answer;
  if (record.outcome === "refused") return [];
  return h("section", { class: "card" },
    h("p", { class: "faint" }, `${record.outcome}: ${answer.meaning}.`),
    cuts(answer, texts), readings(record, request), rejections(answer, texts));
}

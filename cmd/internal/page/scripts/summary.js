// The short answer: where each frame goes, why, and what to write.
import { faint, h } from "./dom.js";
import { brief, isShort, value } from "./excerpt.js";
import { tablesMayBeBehind } from "./readings.js";

const strong = (text) => h("strong", {}, text);

function destination({ scheme, host, port }) {
  if (!host) return null;
  return `${scheme === null ? "" : `${scheme}:`}//${host}${port ? `:${port}` : ""}`;
}

// In a long text, the mark keeps the difference out of the folds.
const markedIfLong = (text, other) => value(text, isShort(text) ? null : other, brief);

// where says what a reading comes to, in the terms in which it differs from the other.
function where(reading, other, severity) {
  if (severity === "destination" && !reading.host && !other.host && reading.scheme !== other.scheme) {
    return reading.scheme === null ? "finds no scheme" : ["reads the scheme ", value(reading.scheme, null, brief)];
  }
  if (severity === "destination") {
    if (reading.host) return ["goes to ", markedIfLong(destination(reading), destination(other))];
    return reading.valid ? ["finds no host in ", value(reading.href, null, brief)] : "finds no host";
  }
  const hrefsAreShort = [reading, other].every(({ valid, href }) => valid && isShort(href));
  const hrefsHideIt = reading.href === other.href && reading.path !== other.path; // as in x:/.//a
  if (hrefsHideIt || (severity === "path" && !hrefsAreShort)) return ["reads the path ", value(reading.path, other.path, brief)];
  const verb = reading.host && reading.scheme ? "goes to " : "reads ";
  return [verb, value(reading.href, other.href, other.valid ? brief : 2 * brief)];
}

function whereEachGoes(record) {
  const { rfc, whatwg, outcome, severity } = record;
  if (outcome === "agree") return [strong("Both frames"), rfc.host ? " go to " : " read ", value(whatwg.href, null, 2 * brief), "."];
  const rejects = (onlyTheBase) => (onlyTheBase ? "rejects the base" : "rejects it");
  const whatwgRejection = [rejects(whatwg.base_failure), tablesMayBeBehind(record) && " with this build's Unicode tables"];
  const lenientSplitDiffers = severity === "destination" || severity === "path";
  const rfcRejection = [rejects(rfc.errors.every((e) => e.in === "base")), lenientSplitDiffers && [", and a lenient parser ", where(rfc, whatwg, severity)]];
  return [
    strong("RFC 3986"), " ", rfc.valid ? where(rfc, whatwg, severity) : rfcRejection, "; ",
    strong("WHATWG"), " ", whatwg.valid ? where(whatwg, rfc, severity) : whatwgRejection, ".",
  ];
}

function whyBothReject({ record: { rfc, whatwg }, failure_meaning: failure }) {
  const [violation] = rfc.errors;
  const place = (isInBase) => (isInBase ? " in the base," : "");
  return `for RFC 3986,${place(violation.in === "base")} ${violation.message}; for WHATWG,${place(whatwg.base_failure)} ${failure}.`;
}

function why(answer, causes) {
  if (answer.record.outcome === "neither") return whyBothReject(answer);
  if (causes.length === 0) return null;
  const others = causes.length - 1;
  return [causes[0].title, ".", others > 0 && [" ", faint(others === 1 ? "One more cause is below." : `${others} more causes are below.`)]];
}

function copyButton(text) {
  const button = h("button", { type: "button", id: "copy" }, "Copy");
  const whole = h("textarea", { readonly: "", rows: 2, "aria-label": "The portable spelling" }, text);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // The page shows only an excerpt, so the whole text gets a field to be selected in.
      button.textContent = "Selected: copy it with the keyboard";
      button.after(whole);
      whole.focus();
      whole.select();
    }
  });
  return button;
}

// These notes say that the portable spelling is not the thing to write.
const warningIds = ["misplaced-scheme", "stray-delimiter", "template", "lost-bytes"];

function whatToWrite(record, causes, input, warnings) {
  const advice = (text) => h("p", { id: "advice" }, strong("Advice: "), text);
  const portable = (label) => h("p", { id: "portable" }, label, markedIfLong(record.portable, input), " ", copyButton(record.portable));
  const hasPortable = record.portable !== null;
  if (warnings.length > 0) return [advice(warnings.join(" ")), hasPortable && portable("Portable spelling: ")];
  if (hasPortable) return portable(strong("Write: "));
  if (record.outcome === "agree") return h("p", {}, "There is nothing to respell.");
  // No change to the input helps while RFC 3986 rejects the base.
  const inTheWay = record.outcome === "whatwg-only" && causes.find(({ id }) => id === "invalid-base");
  return causes.length > 0 && advice((inTheWay || causes[0]).advice);
}

function likelyMeant({ slip, slip_message: message }, input) {
  return [h("p", { id: "advice" }, strong("Advice: "), message),
    h("p", { id: "meant" }, strong("Likely meant: "), markedIfLong(slip.meant, input), " ", copyButton(slip.meant))];
}

// The causes are the catalogue's entries for the record, gravest first.
export function summary(answer, causes, texts, remark) {
  const { record } = answer;
  const verdict = h("p", { class: "row" }, h("strong", { id: "outcome" }, record.outcome),
    record.severity !== "none" && h("span", { class: "badge" }, record.severity));
  if (record.outcome === "refused") return h("section", { class: "card" }, verdict, h("p", {}, `Neither frame has read it: ${record.reason}.`));
  const reason = why(answer, causes);
  const warnings = (record.notes ?? []).filter(({ id }) => warningIds.includes(id)).map(({ message }) => message);
  const otherNotes = [...(answer.caveats ?? []), ...(answer.notes ?? [])].filter((text) => !warnings.includes(text));
  return h("section", { class: "card", "data-severity": record.severity }, verdict,
    h("p", { id: "where" }, whereEachGoes(record)),
    reason && h("p", { id: "why" }, strong("Why: "), reason),
    answer.slip ? likelyMeant(answer, texts.input) : whatToWrite(record, causes, texts.input, warnings),
    otherNotes.map((text) => h("p", { class: "faint" }, text)),
    remark && h("p", { id: "remark" }, remark));
}

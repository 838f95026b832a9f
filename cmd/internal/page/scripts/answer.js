// Keeps the answer on the page true to the fields: it is current, marked as stale, or gone.
import { byId, fill } from "./dom.js";
import { showExamples } from "./examples.js";
import { fields } from "./fields.js";
import { fromBase64, fromNotation, requestKeys } from "./notation.js";
import { summary } from "./summary.js";
import { getAnswer, getLessons } from "./transport.js";
import { causeCards, result } from "./view.js";
import { working } from "./working.js";

const retryMilliseconds = 2000;
const parts = ["summary", "result", "steps", "causes"].map(byId);

let lessons = null;
let latestRequest = null;
let pendingRetry = null;

// The state is "current", "stale" or "failed".
function setState(state, message) {
  byId("answer").dataset.state = state;
  byId("status").textContent = message;
  byId("retry").hidden = state !== "failed";
  for (const part of parts) part.inert = state !== "current";
  byId("copy")?.toggleAttribute("disabled", state !== "current");
}

// JSON cannot hold a text that is not UTF-8, so the engine repeats each in base64.
function restoreBytes(answer) {
  for (const [component, base64] of Object.entries(answer.rfc_base64)) answer.record.rfc[component] = fromBase64(base64);
  for (const step of (answer.steps ?? []).flatMap((section) => section.steps)) {
    if (step.text_base64) step.text = fromBase64(step.text_base64);
  }
}

function showAnswer(answer, texts, request) {
  restoreBytes(answer);
  const causeIds = new Set(answer.record.causes.map(({ id }) => id));
  const causes = [...causeIds].map((id) => ({ ...lessons.causes.find((cause) => cause.id === id), parsers: lessons.parsers[id] }));
  const studyLine = lessons.set.find(({ input, base }) => input === texts.input && base === texts.base);
  fill(byId("summary"), summary(answer, causes, texts, studyLine?.remark));
  fill(byId("result"), result(answer, texts, request));
  fill(byId("steps"), working(answer));
  fill(byId("causes"), causeCards(answer, causes, texts));
  setState("current", "");
}

function showFailure(error) {
  for (const part of parts) part.replaceChildren();
  setState("failed", `No answer: ${error.message}.${error.isTemporary ? " The page keeps trying, and Enter tries now." : ""}`);
  if (error.isTemporary) pendingRetry = setTimeout(ask, retryMilliseconds);
}

async function ask() {
  clearTimeout(pendingRetry);
  latestRequest?.abort();
  latestRequest = new AbortController();
  const { signal } = latestRequest;
  const texts = { input: fromNotation(fields.input.value), base: fromNotation(fields.base.value) };
  const request = { ...requestKeys("input", texts.input), ...(texts.base === "" ? {} : requestKeys("base", texts.base)) };
  try {
    if (lessons === null) {
      const loaded = await getLessons(signal);
      if (signal.aborted) return;
      lessons = loaded;
      showExamples(lessons);
    }
    const answer = await getAnswer(request, signal);
    if (!signal.aborted) showAnswer(answer, texts, request);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

export function update() {
  const showsOldAnswer = byId("summary").hasChildNodes();
  const waiting = lessons === null ? "Loading…" : "Waiting for the answer…";
  setState("stale", showsOldAnswer ? "Stale: waiting for the new answer…" : waiting);
  ask();
}

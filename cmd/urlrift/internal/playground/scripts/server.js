// Talks to the server.
import { fromBase64 } from "./notation.js";

const timeoutSeconds = 10;

class NoAnswer extends Error {
  constructor(message, isTemporary) {
    super(message);
    this.isTemporary = isTemporary;
  }
}

async function ask(path, options, cancelled) {
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  let response;
  let body;
  try {
    response = await fetch(path, { ...options, signal: AbortSignal.any([cancelled, timeout]) });
    body = await response.json();
  } catch {
    throw new NoAnswer(timeout.aborted ? `the server was silent for ${timeoutSeconds} seconds` : "urlrift serve cannot be reached", true);
  }
  if (!response.ok) throw new NoAnswer(body.error, response.status >= 500);
  return body;
}

export const getLessons = (cancelled) => ask("/lessons", {}, cancelled);

export async function getAnswer(request, cancelled) {
  const body = JSON.stringify({ ...request, for_page: true });
  const answer = await ask("/api/compare", { method: "POST", headers: { "Content-Type": "application/json" }, body }, cancelled);
  // JSON cannot hold a text that is not UTF-8, so the server repeats each in base64.
  for (const [component, base64] of Object.entries(answer.rfc_base64)) answer.record.rfc[component] = fromBase64(base64);
  for (const step of (answer.steps ?? []).flatMap((section) => section.steps)) {
    if (step.text_base64) step.text = fromBase64(step.text_base64);
  }
  return answer;
}

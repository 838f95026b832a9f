// Asks urlrift serve.
import { NoAnswer } from "./noanswer.js";

const timeoutSeconds = 10;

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

export const getLessons = (cancelled) => ask("lessons", {}, cancelled);

export function getAnswer(request, cancelled) {
  const body = JSON.stringify({ ...request, for_page: true });
  return ask("api/compare", { method: "POST", headers: { "Content-Type": "application/json" }, body }, cancelled);
}

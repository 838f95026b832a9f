// Ties the fields, the page's fragment and the server together.
import { encode, toNotation, unitsOfNotation } from "./notation.js";
import * as view from "./view.js";

const byId = (id) => document.getElementById(id);
const fields = { input: byId("input"), base: byId("base") };
const firstExample = { input: "http://a.example\\@b.example/", base: "" };

async function get(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("is urlrift serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const lessons = get("/lessons");
let latestRequest = 0;

async function update() {
  latestRequest += 1;
  const thisRequest = latestRequest;
  const texts = { input: unitsOfNotation(fields.input.value), base: unitsOfNotation(fields.base.value) };
  const baseKeys = texts.base.length > 0 ? encode("base", texts.base) : {};
  const request = { ...encode("input", texts.input), ...baseKeys, for_page: true };
  let parts;
  try {
    const answer = await get("/api/compare", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) });
    parts = [view.verdictLine(answer), view.result(answer, request, texts, (await lessons).causes), view.steps(answer.steps)];
  } catch (error) {
    parts = [[`No answer: ${error.message}`], [], []];
  }
  if (thisRequest !== latestRequest) return; // a slow answer never overwrites a newer one
  ["verdict", "result", "steps"].forEach((id, i) => byId(id).replaceChildren(...parts[i]));
}

function fragment() {
  const state = new URLSearchParams({ input: fields.input.value });
  if (fields.base.value) state.set("base", fields.base.value);
  if (byId("working").open) state.set("steps", "1");
  return `#${state}`;
}

// Browsers limit how often a page may change its address, so save waits for a pause in typing.
let saving;
function save() {
  clearTimeout(saving);
  saving = setTimeout(() => history.replaceState(null, "", fragment()), 60);
}

function show({ input, base }) {
  clearTimeout(saving);
  fields.input.value = toNotation(input);
  fields.base.value = toNotation(base);
  update();
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  byId("working").open = state.has("steps");
  show(state.has("input") ? { input: state.get("input"), base: state.get("base") ?? "" } : firstExample);
}

let active = fields.input;
function insert(text) {
  active.focus();
  document.execCommand("insertText", false, text); // nothing else keeps undo working
}

for (const field of Object.values(fields)) {
  field.addEventListener("focus", () => { active = field; });
  field.addEventListener("input", () => {
    const spelled = toNotation(field.value);
    if (spelled !== field.value) {
      const caret = toNotation(field.value.slice(0, field.selectionEnd)).length;
      field.value = spelled;
      field.setSelectionRange(caret, caret);
    }
    save();
    update();
  });
  // A field drops pasted line breaks, which can change how a URL is read.
  field.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (toNotation(text) === text) return;
    event.preventDefault();
    insert(toNotation(text));
  });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.closest("#insert")) insert(button.value);
  if (button?.dataset.input === undefined) return;
  show(button.dataset);
  if (location.hash !== fragment()) history.pushState(null, "", fragment());
  byId("fields").scrollIntoView();
  fields.input.focus({ preventScroll: true });
});
byId("fields").addEventListener("submit", (event) => event.preventDefault());
byId("working").addEventListener("toggle", save);
addEventListener("hashchange", restore);
restore();

const { set, causes, characters } = await lessons;
byId("set").append(...set.map((example) => view.exampleButton(example)));
byId("catalogue").append(...view.catalogueRows(causes));
byId("tables").append(
  view.makeGrid(view.characterTable("Special scheme (http)", characters, "special")),
  view.makeGrid(view.characterTable("Other scheme (x)", characters, "other")));

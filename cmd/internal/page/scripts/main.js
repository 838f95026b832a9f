// Ties the fields, the examples, the page's address and the answer together.
import { addEntry, arrive, endEdits, saveEdit, saveSoon } from "./address.js";
import { update } from "./answer.js";
import { byId } from "./dom.js";
import { unfoldSelection } from "./excerpt.js";
import { fields, giveNotation, insert, load, start, watchFields } from "./fields.js";

let lastExample = null;

// goToFields leaves a way back to the example, one Tab away.
function goToFields(example) {
  lastExample = example;
  byId("back").hidden = false;
  scrollTo(0, 0);
  const keyboardWouldCoverAnswer = matchMedia("(pointer: coarse)").matches;
  (keyboardWouldCoverAnswer ? byId("back") : fields.input).focus({ preventScroll: true });
}

function loadExample(button) {
  endEdits();
  load(button.dataset);
  addEntry();
  update();
  const isBesideFields = byId("set").contains(button);
  if (!isBesideFields) goToFields(button);
}

watchFields({
  onEdit() {
    update();
    saveEdit();
  },
  onEnter() {
    update();
    endEdits();
  },
  endRun: endEdits,
});

// The page shows users' text as notation, so what is taken from it goes back into a field as that.
function markAsNotation(event, transfer) {
  const selection = getSelection();
  const isInField = !selection.anchorNode?.parentElement?.closest("#answer, #catalogue, #set, #insert");
  if (selection.isCollapsed || isInField) return;
  unfoldSelection(selection);
  giveNotation(transfer, selection.toString().trim());
  if (event.type === "copy") event.preventDefault();
}
document.addEventListener("copy", (event) => markAsNotation(event, event.clipboardData));
document.addEventListener("dragstart", (event) => markAsNotation(event, event.dataTransfer));
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.closest("#insert")) insert(button.value);
  if (button?.dataset.input !== undefined) loadExample(button);
});
byId("back").addEventListener("click", () => {
  lastExample.closest("details")?.setAttribute("open", "");
  lastExample.focus({ preventScroll: true });
  lastExample.scrollIntoView({ block: "center" });
});
byId("retry").addEventListener("click", () => {
  fields.input.focus({ preventScroll: true }); // the button is about to be hidden
  update();
});
byId("fields").addEventListener("submit", (event) => event.preventDefault());
byId("working").addEventListener("toggle", saveSoon);
addEventListener("hashchange", () => {
  const state = arrive();
  byId("working").open = state.steps;
  load(state);
  update();
});

byId("broken").remove();
const first = arrive();
byId("working").open = first.steps;
if (start(first)) saveEdit();
update();

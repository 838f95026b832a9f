// Ties the fields, the examples, the page's address and the answer together.
import { addEntry, arrive, endEdits, saveEdit, saveSoon } from "./address.js";
import { update } from "./answer.js";
import { byId } from "./dom.js";
import { fields, insert, load, watchFields } from "./fields.js";
import { spellUnseen } from "./notation.js";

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
});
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

// The first state is set directly, so that there is nothing to undo.
const first = arrive();
byId("working").open = first.steps;
fields.input.value = spellUnseen(first.input);
fields.base.value = spellUnseen(first.base);
update();

// The two fields, which hold notation. Every change to them goes through the
// browser's own editing commands, since setting a value garbles what Undo does.
import { byId } from "./dom.js";
import { spellUnseen, toNotation } from "./notation.js";

export const fields = { input: byId("input"), base: byId("base") };

// What is copied or dragged out of a field is notation already, and carries this type to say so.
const notationType = "application/x-urlrift-notation";

let lastFocused = fields.input;
let isLoading = false;

function replaceSelection(field, notation) {
  field.focus({ preventScroll: true });
  document.execCommand(notation === "" ? "delete" : "insertText", false, notation);
}

export const insert = (notation) => replaceSelection(lastFocused, notation);

// load replaces what the fields hold, and does not count as an edit.
export function load(state) {
  const focused = document.activeElement;
  isLoading = true;
  for (const name of ["base", "input"]) {
    const notation = spellUnseen(state[name]);
    if (fields[name].value === notation) continue;
    fields[name].setSelectionRange(0, fields[name].value.length);
    replaceSelection(fields[name], notation);
    fields[name].blur();
  }
  isLoading = false;
  focused.focus({ preventScroll: true });
}

const selected = (field) => field.value.slice(field.selectionStart, field.selectionEnd);

function copy(event) {
  const notation = selected(event.target);
  if (notation === "") return;
  event.preventDefault();
  event.clipboardData.setData("text/plain", notation);
  event.clipboardData.setData(notationType, notation);
  if (event.type === "cut") replaceSelection(event.target, "");
}

// Text from elsewhere is taken as it is. A field by itself would turn a line break into a space.
function receive(event, transfer) {
  const text = transfer.getData("text/plain");
  const notation = toNotation(text.toWellFormed());
  if (transfer.types.includes(notationType) || notation === text) return;
  event.preventDefault();
  if (event.type === "drop") {
    const offset = document.caretPositionFromPoint?.(event.clientX, event.clientY)?.offset ?? event.target.value.length;
    event.target.setSelectionRange(offset, offset);
  }
  replaceSelection(event.target, notation);
}

function spellWhatIsTyped(event) {
  if (event.inputType !== "insertText" || !event.data) return;
  const notation = spellUnseen(event.data.toWellFormed());
  if (notation === event.data) return;
  event.preventDefault();
  replaceSelection(event.target, notation);
}

export function watchFields({ onEdit, onEnter }) {
  for (const field of Object.values(fields)) {
    field.addEventListener("focus", () => {
      if (!isLoading) lastFocused = field;
    });
    field.addEventListener("input", () => {
      if (!isLoading) onEdit();
    });
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) onEnter();
    });
    field.addEventListener("beforeinput", spellWhatIsTyped);
    field.addEventListener("copy", copy);
    field.addEventListener("cut", copy);
    field.addEventListener("dragstart", (event) => event.dataTransfer.setData(notationType, selected(field)));
    field.addEventListener("paste", (event) => receive(event, event.clipboardData));
    field.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  }
}

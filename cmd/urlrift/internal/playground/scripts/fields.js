// The two fields, which hold notation. Every change to them goes through the
// browser's own editing commands, since setting a value garbles what Undo does.
import { byId } from "./dom.js";
import { spellUnseen, toNotation } from "./notation.js";

export const fields = { input: byId("input"), base: byId("base") };

// What is copied or dragged out of a field is notation already, and carries this type to say so.
const notationType = "application/x-urlrift-notation";

let lastFocused = fields.input;
let isLoading = false;

// To the browser, a load that changes both fields is two edits. Each such load is
// kept here, as what the fields held before, between and after them.
const doubleEdits = [];
const bothValues = () => JSON.stringify([fields.input.value, fields.base.value]);

function replaceSelection(field, notation) {
  field.focus({ preventScroll: true });
  document.execCommand(notation === "" ? "delete" : "insertText", false, notation);
}

export const insert = (notation) => replaceSelection(lastFocused, notation);

// load replaces what the fields hold, and does not count as an edit.
export function load(state) {
  const focused = document.activeElement;
  const values = [bothValues()];
  isLoading = true;
  for (const name of ["base", "input"]) {
    const notation = spellUnseen(state[name]);
    if (fields[name].value === notation) continue;
    fields[name].setSelectionRange(0, fields[name].value.length);
    replaceSelection(fields[name], notation);
    fields[name].blur();
    values.push(bothValues());
  }
  isLoading = false;
  const [before, between, after] = values;
  if (after) doubleEdits.push({ before, between, after });
  lastFocused = fields.input;
  focused.focus({ preventScroll: true });
}

// finishDoubleEdit repeats an Undo or a Redo that has stopped between a load's two
// edits, where one example's input stands with another's base. It reports whether it does.
function finishDoubleEdit(inputType, previous) {
  const command = { historyUndo: "undo", historyRedo: "redo" }[inputType];
  const current = bothValues();
  const stoppedBetween = ({ before, between, after }) => current === between && previous === (command === "undo" ? after : before);
  if (!command || !doubleEdits.some(stoppedBetween)) return false;
  // The browser is still in the middle of the first command.
  setTimeout(() => {
    if (bothValues() !== current) return;
    document.execCommand(command);
    fields.input.focus({ preventScroll: true });
  });
  return true;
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
  let lastValues = null;
  for (const field of Object.values(fields)) {
    field.addEventListener("focus", () => {
      if (!isLoading) lastFocused = field;
    });
    field.addEventListener("input", (event) => {
      const previous = lastValues;
      lastValues = bothValues();
      if (!isLoading && !finishDoubleEdit(event.inputType, previous)) onEdit();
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

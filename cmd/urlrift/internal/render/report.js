"use strict";
const form = document.getElementById("filters");
const { severity, cause, text } = form.elements;

function applyFilters() {
  const wanted = text.value.toLowerCase();
  let total = 0;
  for (const group of document.querySelectorAll(".group")) {
    const chosen = !cause.value || group.dataset.cause === cause.value;
    const examples = [...group.querySelectorAll(".example")];
    for (const example of examples) {
      example.hidden = !chosen
        || (severity.value !== "" && example.dataset.severity !== severity.value)
        || !example.textContent.toLowerCase().includes(wanted);
    }
    const shown = examples.filter((example) => !example.hidden).length;
    group.hidden = !chosen || (shown === 0 && Boolean(severity.value || wanted));
    total += shown;
  }
  for (const section of document.querySelectorAll(".groups")) {
    section.hidden = !section.querySelector(".group:not([hidden])");
  }
  document.getElementById("shown").textContent = `${total} example${total === 1 ? "" : "s"} shown`;
}

form.addEventListener("input", applyFilters);
form.addEventListener("change", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
applyFilters();

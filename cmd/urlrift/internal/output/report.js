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
      const hasSeverity = !severity.value || example.dataset.severity === severity.value;
      const hasText = example.textContent.toLowerCase().includes(wanted);
      example.hidden = !(chosen && hasSeverity && hasText);
    }
    const shown = examples.filter((example) => !example.hidden).length;
    const emptiedByFilters = shown === 0 && Boolean(severity.value || wanted);
    group.hidden = !chosen || emptiedByFilters;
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

// The glossary: as a list, beside the fields, and over the terms in the results.

import { $, element, fill, setup } from "./dom.js";

const namesOf = (entry) => [entry.name, ...Object.values(entry.synonyms).flat()];
// Capitals count: "Se" is sensitivity, but "SE" is a standard error.
const headings = (entry) => [
  entry.name,
  ...entry.synonyms.en.flatMap((name) => name.match(/^[A-Z]\S{0,3}$|\b[A-Z]$/) ?? []),
];
const byName = new Map(setup.glossary.flatMap((entry) => headings(entry).map((name) => [name, entry])));

// An option such as min_sensitivity is named after the term that it concerns.
export function meaningOf(option) {
  const entry = setup.glossary.find(({ measure }) => new RegExp(`(^|_)${measure}s?(_|$)`).test(option));
  return entry && `${entry.name} — ${entry.meaning}`;
}

function described(entry) {
  return [
    element("dt", {}, entry.name),
    element("dd", {}, element("p", {}, entry.meaning), element("code", {}, entry.formula)),
  ];
}

export function markTerms(container) {
  const reached = new Set(); // by keyboard, one stop for each term is enough
  for (const cell of container.querySelectorAll(".table th")) {
    const name = cell.textContent.trim();
    if (!byName.has(name)) continue;
    cell.classList.add("term");
    cell.setAttribute("aria-describedby", "tip");
    cell.tabIndex = reached.has(name) ? -1 : 0;
    reached.add(name);
  }
}

function showTip({ target }) {
  const [tip, cell] = [$("tip"), target.closest?.("th.term")];
  tip.hidden = !cell;
  if (!cell) return;
  fill(tip, element("dl", {}, described(byName.get(cell.textContent.trim()))));
  const { left, top, bottom } = cell.getBoundingClientRect();
  tip.style.left = `${Math.max(8, Math.min(left, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${top > tip.offsetHeight + 12 ? top - tip.offsetHeight - 4 : bottom + 4}px`;
}

function listTerms() {
  const words = $("term").value.trim().toLowerCase();
  fill(
    $("terms"),
    setup.glossary.filter((entry) => namesOf(entry).some((name) => name.toLowerCase().includes(words))).map(described),
  );
}

export function startGlossary() {
  $("open-glossary").onclick = () => {
    listTerms();
    $("glossary-dialog").showModal();
  };
  $("term").oninput = listTerms;
  for (const event of ["pointerover", "focusin"]) addEventListener(event, showTip);
  addEventListener("wheel", () => ($("tip").hidden = true), { passive: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && ($("tip").hidden = true));
}

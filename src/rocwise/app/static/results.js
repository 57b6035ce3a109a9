// The results, as the report lays them out. Tables come first, and each figure when it can be seen.

import { $, button, element, fill, word } from "./dom.js";
import { markTerms } from "./glossary.js";
import { task, workflow } from "./study.js";
import { Lane } from "./work.js";

export const shown = { answer: null };
const drawing = new Lane();
let place = { top: 0, unfolded: [] }; // kept while an error stands in for the results

const folds = () => [...$("result").querySelectorAll("details")];
const title = (fold) => fold.querySelector("summary").firstChild.textContent;

function remember() {
  if ($("result").firstChild)
    place = {
      top: $("view-results").scrollTop,
      unfolded: folds()
        .filter((fold) => fold.open)
        .map(title),
    };
}

// What is on screen no longer answers the form, so it is dimmed and cannot be downloaded.
export function markStale() {
  drawing.cancel();
  shown.answer = null;
  $("output").ariaBusy = true;
  $("downloads").disabled = true;
}

export function forget() {
  markStale();
  for (const id of ["result", "problem", "view-code", "view-data"]) fill($(id));
  place = { top: 0, unfolded: [] };
}

export function showInstead(content) {
  remember();
  fill($("result"));
  fill($("problem"), content);
  fill($("view-code"), element("p.aside", {}, word("no_results")));
  $("output").ariaBusy = false;
}

export function showResults(answer) {
  remember();
  const earlier = new Map([...$("result").querySelectorAll("figure")].map((figure) => [figure.dataset.figure, figure]));
  fill($("problem"));
  $("result").innerHTML = answer.html; // from the report's templates, which escape users' text
  // The old figure holds the new one's place, so that the page does not jump.
  for (const empty of $("result").querySelectorAll("figure")) {
    const holder = earlier.get(empty.dataset.figure) ?? empty;
    holder.classList.add("pending");
    empty.replaceWith(holder);
  }
  for (const fold of folds()) fold.open ||= place.unfolded.includes(title(fold));
  $("view-results").scrollTop = place.top;
  markTerms($("result"));
  fill(
    $("view-code"),
    code("command", answer.command.split("\n")),
    code("python", [answer.python]),
    workflow().needs_file && element("p.aside", {}, word("code_how")),
  );
  shown.answer = answer;
  $("output").ariaBusy = false;
  $("downloads").disabled = false;
  $("open-figures").hidden = !answer.has_charts;
  drawFigures();
}

function code(name, blocks) {
  const copy =
    (text) =>
    async ({ target }) => {
      await navigator.clipboard.writeText(text);
      target.textContent = word("copied");
    };
  return [
    element("h2", {}, word(name)),
    blocks.map((text) => element("div.code", {}, element("pre", {}, text), button(word("copy"), copy(text)))),
  ];
}

function nextFigure() {
  return [...$("result").querySelectorAll("figure.pending")].find((figure) => !figure.closest("details:not([open])"));
}

function drawFigures() {
  if (!shown.answer || !nextFigure()) return;
  drawing.run(async (signal) => {
    for (let figure; !signal.aborted && (figure = nextFigure());) {
      try {
        figure.outerHTML = (await task("figure", signal, { item: figure.dataset.figure })).html;
        for (const each of $("result").querySelectorAll("[data-action=download]"))
          each.textContent = `${word("download")}…`;
      } catch (error) {
        if (signal.aborted) return;
        figure.className = "failed";
        fill(figure, element("p.error", {}, error.message));
      }
    }
  });
}

$("result").addEventListener("toggle", drawFigures, true);

// The address's own fragment names the study, so links within the results only scroll.
$("result").addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  Object.assign($("result").querySelector(link.hash), { tabIndex: -1 }).focus({ preventScroll: true });
  document.activeElement.scrollIntoView();
});

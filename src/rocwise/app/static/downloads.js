// Documents, figures and saved choices. Each is made in memory and handed to the browser.

import { $, attempt, element, fill, setup, word } from "./dom.js";
import { fieldElement, redraw } from "./form.js";
import { shown } from "./results.js";
import { filled, study, task, workflow } from "./study.js";
import { Lane } from "./work.js";

const TYPING_MS = 400;
const previewing = new Lane();
const making = new Set();
let draft, typing;

async function download(name, ending, more) {
  const stem = workflow().needs_file ? study.files.file.name.replace(/\.[^.]*$/, "") : "rocwise";
  const download = `${stem}-${study.state.command}${ending}`;
  if (making.has(download)) return; // a double click
  making.add(download);
  const made = await new Lane().run((signal) => task(name, signal, more)).finally(() => making.delete(download));
  const href = URL.createObjectURL(made);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const figureOrder = (suffix) => ({ item: $("chart").value, suffix, figures: filled(draft) });

function showFigureError(error) {
  if (error.name !== "AbortError") fill($("figure-error"), error.message);
}

// The options are taken over only once a figure has been drawn with them.
function preview() {
  const work = async (signal) => {
    const order = figureOrder(".svg");
    const svg = await task("download", signal, order);
    study.state.figures = order.figures;
    URL.revokeObjectURL($("preview").src);
    Object.assign($("preview"), {
      src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
      alt: $("chart").selectedOptions[0].text,
      hidden: false,
    });
    fill($("figure-error"));
  };
  previewing.run(work).catch(showFigureError);
}

const figureForm = {
  get: (name) => draft[name],
  type(name, value) {
    draft[name] = value;
    clearTimeout(typing);
    typing = setTimeout(preview, TYPING_MS);
  },
  choose(name, value) {
    draft[name] = value;
    preview();
  },
};

async function openFigures(chosen) {
  const charts = await previewing.run((signal) => task("charts", signal));
  const option = ([value, { title }]) => element("option", { value, selected: value === chosen }, title);
  const sections = Map.groupBy(Object.entries(charts), ([, chart]) => chart.section);
  fill(
    $("chart"),
    [...sections].map(([label, own]) => element("optgroup", { label }, own.map(option))),
  );
  draft = structuredClone(study.state.figures);
  redraw(
    $("figure-form"),
    setup.figure_fields.map((field) => fieldElement({ ...field, prefix: "look" }, figureForm)),
  );
  $("preview").hidden = true;
  $("figure-dialog").showModal();
  preview();
}

export function startDownloads(form) {
  for (const button of $("downloads").querySelectorAll("[data-suffix]")) {
    const { suffix } = button.dataset;
    button.onclick = () => attempt(() => download("download", suffix, { suffix }));
  }
  $("save-choices").onclick = () => attempt(() => download("choices", `-${word("choices_file")}.json`));
  $("open-figures").onclick = () => attempt(openFigures);
  $("chart").onchange = preview;
  $("save-figure").onclick = () => {
    const suffix = $("format").value;
    download("download", `-${$("chart").value}${suffix}`, figureOrder(suffix)).catch(showFigureError);
  };
  $("figure-dialog").onclose = () => {
    clearTimeout(typing);
    previewing.cancel();
    if (JSON.stringify(study.state.figures) !== shown.answer?.look) form.changed();
  };
  // A figure's own button would save only the SVG that is on the page.
  const offerFormats = (event) => {
    const figure = event.target.closest("[data-action=download]")?.closest("figure");
    if (!figure) return;
    event.stopPropagation();
    if (shown.answer) attempt(() => openFigures(shown.answer.charts[figure.dataset.figure]));
  };
  $("result").addEventListener("click", offerFormats, true);
}

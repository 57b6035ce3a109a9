// Keeps the results in step with the form.

import { $, attempt, button, chooseFile, fill, notify, setup, word } from "./dom.js";
import { countChanges, drawForm, markField } from "./form.js";
import { completeSides } from "./labels.js";
import * as problems from "./problems.js";
import { propose, unfoldGiven } from "./proposals.js";
import { readTable } from "./reading.js";
import { forget, markStale, showInstead, showResults } from "./results.js";
import { Problem } from "./server.js";
import { activeFields, changeFiles, givenValues, isGiven, save, study, task, values, workflow } from "./study.js";
import { dataView } from "./table.js";
import { BY_THE_USER, Lane } from "./work.js";

const TYPING_MS = 350;
const VIEWS = ["results", "data", "code"];
const [computing, uploading] = [new Lane(), new Lane()];
let typing;

export const form = {
  get: values.get,
  draw() {
    completeSides();
    drawForm(form);
  },
  type(name, value) {
    values.set(name, value);
    countChanges();
    save();
    stop();
    typing = setTimeout(refresh, TYPING_MS);
  },
  choose(name, value) {
    values.set(name, value);
    form.changed();
  },
  changed() {
    form.draw();
    save();
    refresh();
  },
  chooseFile: (name) => chooseFile((file) => upload(name, file)),
  removeFile: (name) => attempt(() => changeFiles("DELETE", `files/${name}`).then(form.changed)),
};

export function checkSize(file) {
  if (file.size > setup.most_megabytes * 1e6)
    throw new Problem({ message: word("too_large", { megabytes: setup.most_megabytes }) });
}

export async function upload(name, file) {
  checkSize(file);
  notify("");
  await uploading.run((signal) => changeFiles("PUT", `files/${name}`, file, signal));
  if (name !== "file") return form.changed();
  Object.assign(study.state, { is_example: false, view: "results" });
  study.table = null;
  show();
}

export function stop() {
  clearTimeout(typing);
  computing.cancel();
  markStale();
}

// Shows the study in its present workflow.
export function show() {
  const needsFile = workflow().needs_file;
  $("workflow").value = study.state.command;
  $("no-file").hidden = !needsFile || "file" in study.files;
  $("tab-data").hidden = !needsFile || !$("no-file").hidden;
  document.title = `${workflow().title} · rocwise`; // a title stays in the browser's history, so it names no file
  forget();
  $("choices").scrollTop = 0;
  showView($(`tab-${study.state.view}`).hidden ? "results" : study.state.view);
  if (!needsFile || study.table) propose();
  form.changed();
}

function showView(chosen) {
  study.state.view = chosen;
  for (const view of VIEWS) {
    Object.assign($(`tab-${view}`), { ariaSelected: view === chosen, tabIndex: view === chosen ? 0 : -1 });
    $(`view-${view}`).hidden = view !== chosen;
  }
}

const unanswered = () => activeFields().filter((field) => field.required && !isGiven(field));

function exampleButton() {
  const { command, choices, goals } = study.state;
  const use = () => {
    choices[command] = structuredClone(setup.examples[command]);
    delete goals[command];
    unfoldGiven();
    form.changed();
  };
  return (
    !workflow().needs_file && command in setup.examples && button(word("fill_example"), use, { id: "fill-example" })
  );
}

async function compute(signal) {
  if (workflow().needs_file) {
    if (!study.files.file) return showInstead(null);
    if (await readTable(signal)) {
      propose();
      form.draw();
      save();
    }
    fill($("view-data"), dataView());
  }
  markField(null);
  if (unanswered().length) return showInstead(problems.missing(unanswered(), exampleButton()));
  const answer = await task("results", signal);
  showResults({ ...answer, look: JSON.stringify(study.state.figures) });
}

function explain(error) {
  const again = button(word("run_again"), refresh);
  if (error === BY_THE_USER) return problems.prompt(word("cancelled"), again);
  if (error.doubts) return problems.questions(error.doubts, form);
  const isUntouched = !workflow().needs_file && !Object.keys(givenValues()).length;
  if (error.is_incomplete) return problems.missing(activeFields().filter((field) => field.name === error.field));
  if (isUntouched && "field" in error) return problems.prompt(word("fill_in"), exampleButton());
  return problems.refusal(error, !("field" in error) && again);
}

async function refresh() {
  const isAnswering = $("problem").contains(document.activeElement);
  stop();
  try {
    await computing.run(compute);
  } catch (error) {
    if (error.name === "AbortError" && error !== BY_THE_USER) return;
    markField(null);
    showInstead(explain(error));
    showView("results");
  }
  // The button that had the focus is gone.
  if (isAnswering && document.activeElement === document.body)
    ($("problem").querySelector("button") ?? $("tab-results")).focus();
}

export function startWorkspace() {
  for (const each of document.forms) each.onsubmit = (event) => event.preventDefault();
  for (const view of VIEWS)
    $(`tab-${view}`).onclick = () => {
      showView(view);
      save();
    };
  document.querySelector("[role=tablist]").onkeydown = ({ key, target }) => {
    const tabs = VIEWS.map((view) => $(`tab-${view}`)).filter((tab) => !tab.hidden);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = tabs.at((tabs.indexOf(target) + step) % tabs.length);
    next.click();
    next.focus();
  };
}

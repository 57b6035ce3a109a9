// What stands in place of the results: a prompt, an error, or the reader's questions.

import { button, element, word } from "./dom.js";
import { goTo, markField } from "./form.js";
import { unfoldGiven } from "./proposals.js";
import { asList, study, values, workflow } from "./study.js";
import { dataView, grid } from "./table.js";

const COLUMNS_BESIDE = 3;

const fieldWithFlag = (flag) => workflow().fields.find((field) => field.flag === flag);
const link = (field) => button(field.label, () => goTo(field.name), { className: "link" });

// Messages are the command's own. A flag in one becomes a link to its field.
function linked(message) {
  return message.split(/(--[a-z][a-z-]*)/).map((part) => (part && fieldWithFlag(part) ? link(fieldWithFlag(part)) : part));
}

export function prompt(words, ...more) {
  return [element("div.card.prompt", {}, element("h2", {}, workflow().title), element("p", {}, workflow().summary), element("p.next", {}, words), more), workflow().needs_file && dataView()];
}

export function missing(fields, ...more) {
  return prompt([word("still_needed"), fields.map(link)], more);
}

export function refusal(problem, ...more) {
  const flagged = problem.message.match(/--[a-z][a-z-]*/g)?.map(fieldWithFlag).find(Boolean);
  const name = problem.field ?? flagged?.name;
  markField(name, linked(problem.message));
  return element("div.card.refusal", {}, element("h2", {}, word("no_results")), element("p", {}, linked(problem.message)), more);
}

export function questions(doubts, form) {
  return [element("h2", {}, word("questions")), doubts.map((doubt, index) => question(doubt, index, form))];
}

function question(doubt, index, form) {
  const answers = doubt.answers.map(({ label, options }, place) => button(label, () => answer(options, form), { id: `answer-${index}-${place}` }));
  return element("div.card.question", { role: "group", ariaLabel: doubt.question }, element("p", {}, linked(doubt.question)), cells(doubt), element("div.buttons", {}, answers));
}

function cells({ rows, column }) {
  if (!rows.length || !study.table) return null;
  const every = [...rows[0][1].keys()];
  const at = study.table.columns.findIndex(({ name }) => name === column);
  const places = every.filter((place) => place === 0 || Math.abs(place - Math.max(at, COLUMNS_BESIDE)) <= COLUMNS_BESIDE);
  return grid(rows, places, (name) => (name === column ? "doubted" : ""));
}

// An answer is a set of options. A list adds to the one already given.
function answer(options, form) {
  for (const [name, value] of Object.entries(options)) {
    const field = workflow().fields.find((each) => each.name === name);
    values.set(name, field?.many ? [...new Set([...asList(values.get(name)), ...asList(value).map(String)])] : value);
  }
  unfoldGiven();
  form.changed();
}

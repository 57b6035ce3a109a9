// What stands in place of the results: a prompt, an error, or the reader's questions.

import { button, element, word } from "./dom.js";
import { markField } from "./form.js";
import { flaggedField, link, linked } from "./messages.js";
import { unfoldGiven } from "./proposals.js";
import { activeFields, asList, columnNamed, isGiven, study, values, workflow } from "./study.js";
import { dataView, grid } from "./table.js";

const COLUMNS_BESIDE = 3;

// The table stays in view below, since it is what the user needs to look at next.
const withData = (...content) => [content, workflow().needs_file && dataView()];

export function prompt(words, ...more) {
  const { title, summary } = workflow();
  return withData(
    element("div.card", {}, element("h2", {}, title), element("p", {}, summary), element("p.next", {}, words), more),
  );
}

export function missing(fields, ...more) {
  const others = activeFields().filter((other) => fields.some((field) => other.instead_of.includes(field.name)));
  const instead = others.length > 0 && element("p.instead", {}, word("or_else"), others.map(link));
  return prompt([word("still_needed"), fields.map(link)], instead, more);
}

// The field that an error concerns, where the server could not tell.
function suspect(message) {
  const namesAbsentColumn = (field) =>
    field.kind === "column" && study.table && !asList(values.get(field.name)).every(columnNamed);
  const flagged = flaggedField(message);
  // The study file has been read, so trouble with reading lies in the second file.
  const second =
    flagged?.is_reading &&
    study.table &&
    activeFields().find((field) => field.kind === "file" && !field.is_reading && isGiven(field));
  return activeFields().find(namesAbsentColumn) || second || flagged;
}

export function refusal(problem, ...more) {
  const field = workflow().fields.find(({ name }) => name === problem.field) ?? suspect(problem.message);
  markField(field?.name, linked(problem.message));
  const where = field && element("p.instead", {}, word("check"), link(field));
  return withData(
    element(
      "div.card.refusal",
      { role: "alert" },
      element("h2", {}, word("no_results")),
      element("p", {}, linked(problem.message)),
      where,
      more,
    ),
  );
}

export function questions(doubts, form) {
  return withData(
    element("h2", {}, word("questions")),
    doubts.map((doubt, index) => question(doubt, index, form)),
  );
}

function question(doubt, index, form) {
  const answers = doubt.answers.map(({ label, options }, place) =>
    button(label, () => answer(options, form), { id: `answer-${index}-${place}` }),
  );
  return element(
    "div.card.question",
    { role: "group", ariaLabel: doubt.question },
    doubt.file && element("b", {}, doubt.file),
    element("p", {}, linked(doubt.question)),
    cells(doubt),
    element("div.buttons", {}, answers),
  );
}

function cells({ rows, column }) {
  if (!rows.length || !study.table) return null;
  const every = [...rows[0][1].keys()];
  const at = study.table.columns.findIndex(({ name }) => name === column);
  const places = every.filter(
    (place) => place === 0 || Math.abs(place - Math.max(at, COLUMNS_BESIDE)) <= COLUMNS_BESIDE,
  );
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

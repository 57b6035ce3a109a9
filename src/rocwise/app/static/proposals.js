// Where a form's first values come from.

import { setup } from "./dom.js";
import { asList, isGiven, study, values, workflow } from "./study.js";

// Nothing that the user did not type may decide an answer from inside a fold.
export function unfoldGiven() {
  for (const field of workflow().fields.filter(isGiven)) study.state.unfolded[field.group_code] = true;
}

// A workflow starts from the columns already chosen for the same purpose in another.
export function propose() {
  const { state } = study;
  if (state.choices[state.command]) return;
  const example = state.is_example && workflow().needs_file && setup.examples[state.command];
  state.choices[state.command] = structuredClone(example || {});
  if (!example && workflow().needs_file) proposeColumns();
  unfoldGiven();
}

function proposeColumns() {
  const { state } = study;
  for (const field of workflow().fields.filter((each) => each.kind === "column" && !each.of)) {
    if (carryOver(field)) continue;
    values.set(field.name, study.table.proposals[state.command][field.name]);
    state.proposed[state.command] ||= asList(values.get(field.name)).length > 0;
  }
}

function carryOver(field) {
  const { choices, earlier } = study.state;
  const has = (own) => setup.workflows[earlier].fields.some((each) => each.name === own.name && each.key === own.key);
  if (!choices[earlier] || !has(field) || !asList(choices[earlier][field.name]).length) return false;
  for (const each of workflow().fields.filter((each) => (each === field || each.of === field.name) && has(each))) {
    values.set(each.name, structuredClone(choices[earlier][each.name]));
  }
  return true;
}

// Where a form's first values come from, and what becomes of them when the file changes.

import { notify, setup, word } from "./dom.js";
import { asList, blankState, changeFiles, filled, isGiven, parentOf, save, study, task, values, workflow } from "./study.js";

export const columnNamed = (name) => study.table?.columns.find((column) => column.name === name);
export const dependants = (field, kind) => workflow().fields.filter((each) => parentOf(each) === field.name && each.kind === kind);

// Each label of the chosen columns, with the number of rows that hold it.
export function labelCounts(field) {
  const counts = new Map();
  for (const column of asList(values.get(field.name)).map(columnNamed).filter(Boolean)) {
    column.labels.forEach((label, index) => counts.set(label, (counts.get(label) ?? 0) + column.counts[index]));
  }
  return counts;
}

// Where one of two labels has been given a side, the form shows the other on the other side.
export function completeSides() {
  for (const field of workflow().fields) {
    const sides = dependants(field, "label").slice(0, 2);
    const named = dependants(field, "label").flatMap((role) => asList(values.get(role.name)));
    const labels = [...labelCounts(field).keys()];
    const empty = sides.filter((role) => !isGiven(role));
    if (labels.length !== 2 || named.length !== 1 || empty.length !== 1 || !labels.includes(named[0])) continue;
    values.set(empty[0].name, labels.filter((label) => label !== named[0]));
  }
}

// Nothing that the user did not type may decide an answer from inside a fold.
export function unfoldGiven() {
  for (const field of workflow().fields.filter(isGiven)) study.state.unfolded[field.group_code] = true;
}

// The labels that have a role: those given it, or else those that say so themselves, as "yes" does.
export function labelsIn(role, field) {
  const roles = dependants(field, "label");
  const isTest = roles[2]?.name === "inconclusive";
  if (isGiven(role) || roles.length < 2 || (role !== roles[2] && roles.slice(0, 2).some(isGiven))) return asList(values.get(role.name));
  const columns = asList(values.get(field.name)).map(columnNamed).filter((column) => column && (isTest || column.sides.length === 2));
  const given = roles.flatMap((each) => asList(values.get(each.name)));
  return columns.flatMap((column) => column.sides[roles.indexOf(role)] ?? []).filter((label) => !given.includes(label));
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

// Reads the file if it, or the way to read it, has changed. Says whether it did.
export async function readTable(signal) {
  forgetStaleRows();
  const key = () => JSON.stringify([study.files.file.checksum, filled(study.state.reading)]);
  if (study.table?.key === key()) return false;
  const isNew = study.state.checksum !== study.files.file.checksum;
  const table = await (isNew ? readNewFile(signal) : read(signal, study.state.reading));
  study.table = { ...table, key: key() };
  if (study.state.sheet && study.state.sheet !== table.sheet && !hasChosenColumns(table)) study.state.choices = {};
  study.state.sheet = table.sheet;
  return true;
}

// In another version of a file, the same row numbers may be other subjects.
function forgetStaleRows() {
  const { reading, rows_of } = study.state;
  for (const [name, { checksum }] of Object.entries(study.files)) {
    if ((rows_of[name] ?? checksum) !== checksum && asList(reading[setup.row_numbers]).length) {
      delete reading[setup.row_numbers];
      notify(word("rows_kept"));
    }
    rows_of[name] = checksum;
  }
}

const read = (signal, reading) => task("table", signal, { values: filled(reading) });

// A corrected file keeps the choices. Another study, which lacks most of the chosen columns, does not.
async function readNewFile(signal) {
  const { state } = study;
  const replacesAFile = Boolean(state.checksum);
  state.checksum = study.files.file.checksum;
  if (!replacesAFile) return read(signal, state.reading);
  delete state.reading.as_is; // it would silence doubts that nobody has seen yet
  const plain = await read(signal, {});
  if (hasChosenColumns(plain)) return Object.keys(filled(state.reading)).length ? read(signal, state.reading) : plain;
  const [kept] = await Promise.allSettled([read(signal, state.reading)]); // they may be on another sheet
  signal.throwIfAborted();
  if (kept.value && hasChosenColumns(kept.value)) return kept.value;
  notify("");
  study.state = { ...blankState(state.command), checksum: state.checksum, rows_of: { file: state.checksum }, figures: state.figures };
  for (const name of Object.keys(study.files).filter((name) => name !== "file")) await changeFiles("DELETE", `files/${name}`);
  save();
  return plain;
}

function hasChosenColumns(table) {
  const chosen = Object.entries(study.state.choices).flatMap(([command, choices]) =>
    setup.workflows[command].fields.filter((field) => field.kind === "column").flatMap((field) => asList(choices[field.name])),
  );
  return 2 * table.columns.filter((column) => chosen.includes(column.name)).length > new Set(chosen).size;
}

// Reading the study file, and what becomes of the choices when the file changes.

import { notify, setup, word } from "./dom.js";
import { asList, blankState, changeFiles, filled, save, study, task } from "./study.js";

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
  study.state = {
    ...blankState(state.command),
    checksum: state.checksum,
    rows_of: { file: state.checksum },
    figures: state.figures,
  };
  for (const name of Object.keys(study.files).filter((name) => name !== "file"))
    await changeFiles("DELETE", `files/${name}`);
  save();
  return plain;
}

function hasChosenColumns(table) {
  const chosen = Object.entries(study.state.choices).flatMap(([command, choices]) =>
    setup.workflows[command].fields
      .filter((field) => field.kind === "column")
      .flatMap((field) => asList(choices[field.name])),
  );
  return 2 * table.columns.filter((column) => chosen.includes(column.name)).length > new Set(chosen).size;
}

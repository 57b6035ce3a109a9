// This tab's study. The server keeps its state, because a browser would write it to disk.

import { notify, setup } from "./dom.js";
import { ask } from "./server.js";

export const study = { id: null, files: {}, state: {}, table: null };
export const workflow = () => setup.workflows[study.state.command];
const COPY_AFTER_MS = 700;
let release = () => {};
let saving = Promise.resolve();

export function blankState(command) {
  return {
    command,
    choices: {}, // for each workflow that has been visited
    reading: {}, // how to read the file, which all workflows share
    figures: {},
    proposed: {}, // the workflows whose first choices were proposed
    goals: {},
    checksum: null, // of the file that the choices were made for
    rows_of: {}, // the checksums of the files whose rows were numbered
    view: "results",
    unfolded: {},
  };
}

export async function open(id) {
  if (id === study.id) return;
  let described = await ask("GET", `studies/${id}`);
  leave();
  // A duplicated tab goes on with a copy, so that two tabs never change each other's study.
  if (!(await hold(id))) {
    described = await ask("POST", `studies/${id}/copy`);
    await hold(described.id);
  }
  Object.assign(study, described, { state: { ...blankState(), ...described.state }, table: null });
}

export async function begin(command) {
  await open((await ask("POST", "studies")).id);
  study.state.command = command;
}

export async function leave() {
  const { id } = study;
  release();
  study.id = null;
  if (id) await ask("POST", `studies/${id}/leave`, undefined, { keepalive: true }).catch(() => {});
}

// Takes the browser's lock on a study until `release`. Says whether it could.
function hold(id) {
  return new Promise((settle) => {
    const held = () => {
      settle(true);
      return new Promise((done) => (release = done));
    };
    navigator.locks.request(id, { signal: AbortSignal.timeout(COPY_AFTER_MS) }, held).catch(() => settle(false));
  });
}

// One after another, so that an older state never arrives last.
export function save() {
  const { id, state } = study;
  saving = saving.then(() => ask("PUT", `studies/${id}/state`, state)).catch((error) => notify(error.message));
  return saving;
}

export async function changeFiles(method, path, file, signal) {
  const { id, files } = await ask(method, `studies/${study.id}/${path}`, file, {
    query: { name: file?.name ?? "" },
    signal,
  });
  if (id === study.id) study.files = files;
}

export function task(name, signal, more = {}) {
  const order = { command: study.state.command, values: givenValues(), figures: filled(study.state.figures), ...more };
  return ask("POST", `studies/${study.id}/tasks/${name}`, order, { signal });
}

function holder(name) {
  const { reading, choices, command } = study.state;
  return setup.reading.includes(name) ? reading : (choices[command] ?? {});
}

// The form's values, as they were typed.
export const values = {
  get: (name) => holder(name)[name],
  set: (name, value) => (holder(name)[name] = value),
};

const isBlank = (value) => value === undefined || value === null || String(value).trim() === "";
export const asList = (value) => [value].flat().filter((each) => !isBlank(each));

export function filled(typed) {
  const entries = Object.entries(typed).filter(([, value]) => asList(value).length);
  return Object.fromEntries(entries.map(([name, value]) => [name, Array.isArray(value) ? asList(value) : value]));
}

export function isGiven(field) {
  if (field.kind === "file") return field.name in study.files;
  const value = values.get(field.name);
  return asList(value).length > 0 && value !== field.default;
}

const serves = (field, goal) => !goal || !field.goals.length || field.goals.includes(goal);

// The aim that was chosen, or else the first that all the given options serve.
export function goal() {
  const fits = (key) =>
    workflow()
      .fields.filter(isGiven)
      .every((field) => serves(field, key));
  return (
    study.state.goals[study.state.command] ??
    workflow()
      .goals.map(([key]) => key)
      .find(fits)
  );
}

export const replacerOf = (name) =>
  workflow().fields.find((field) => field.instead_of.includes(name) && isGiven(field));

// What is said of a replaced field's columns, such as their direction, passes to its replacement.
export const parentOf = (field) => (field.kind === "column" && replacerOf(field.of)?.name) || field.of;

export const columnNamed = (name) => study.table?.columns.find((column) => column.name === name);
export const dependants = (field, kind) =>
  workflow().fields.filter((each) => parentOf(each) === field.name && each.kind === kind);

// The fields that serve the aim, but for those that a filled one replaces.
export function activeFields() {
  const aim = goal();
  return workflow().fields.filter(
    (field) => serves(field, aim) && !replacerOf(field.name) && !replacerOf(parentOf(field)),
  );
}

export function givenValues() {
  const given = activeFields().filter((field) => field.kind !== "file" && isGiven(field));
  return filled(Object.fromEntries(given.map((field) => [field.name, values.get(field.name)])));
}

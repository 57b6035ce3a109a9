// What each of a column's labels means: cases, controls and so on.

import { controlId, several } from "./controls.js";
import { count, element, select, word } from "./dom.js";
import { asList, columnNamed, dependants, isGiven, values, workflow } from "./study.js";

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
    values.set(
      empty[0].name,
      labels.filter((label) => label !== named[0]),
    );
  }
}

// The labels that have a role: those given it, or else those that say so themselves, as "yes" does.
function labelsIn(role, field) {
  const roles = dependants(field, "label");
  const isTest = roles[2]?.name === "inconclusive";
  if (isGiven(role) || roles.length < 2 || (role !== roles[2] && roles.slice(0, 2).some(isGiven)))
    return asList(values.get(role.name));
  const columns = asList(values.get(field.name))
    .map(columnNamed)
    .filter((column) => column && (isTest || column.sides.length === 2));
  const given = roles.flatMap((each) => asList(values.get(each.name)));
  return columns.flatMap((column) => column.sides[roles.indexOf(role)] ?? []).filter((label) => !given.includes(label));
}

// A row for each label, with a list of what it can mean: cases, controls and so on.
export function labelRoles(field, form) {
  const roles = dependants(field, "label");
  const counts = labelCounts(field);
  const held = (role) => labelsIn(role, field);
  if (!counts.size) {
    const columns = asList(form.get(field.name)).map(columnNamed).filter(Boolean);
    const needsTyping = columns.some((column) => !column.is_numeric || roles.some((role) => held(role).length));
    return (
      needsTyping &&
      roles.map((role) =>
        element("div.field", {}, element("label", { htmlFor: controlId(role) }, role.label), several(role, form)),
      )
    );
  }
  const labels = [...new Set([...counts.keys(), ...roles.flatMap(held)])];
  const use = (label, name) => {
    const moves = new Map([[label, name]]);
    const side = roles.slice(0, 2).findIndex((role) => role.name === name);
    if (labels.length === 2 && roles.length > 1 && side >= 0)
      moves.set(
        labels.find((other) => other !== label),
        roles[1 - side].name,
      );
    const roleOf = (each) => moves.get(each) ?? roles.find((role) => held(role).includes(each))?.name;
    const lists = roles.map((role) => labels.filter((each) => roleOf(each) === role.name));
    roles.forEach((role, index) =>
      values.set(
        role.name,
        role.many ? lists[index] : (lists[index].find((each) => each === label) ?? lists[index][0]),
      ),
    );
    form.changed();
  };
  const isSettled = roles.slice(0, 2).every((role) => held(role).length);
  const entries = [["", word(isSettled ? "left_out" : "choose")], ...roles.map((role) => [role.name, role.label])];
  const rows = labels.map((label, index) => {
    const id = controlId(field, "label", index);
    const value = roles.find((role) => held(role).includes(label))?.name ?? "";
    const className = value || isSettled ? "" : "wanted";
    return [
      element("label", { htmlFor: id }, label),
      element("small", {}, `n = ${count(counts.get(label) ?? 0)}`),
      select(entries, value, { id, className, onchange: ({ target }) => use(label, target.value) }),
    ];
  });
  return element("div.labels", {}, rows);
}

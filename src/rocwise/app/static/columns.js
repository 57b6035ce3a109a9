// The controls that choose columns.

import { checkbox, controlId, toggled } from "./controls.js";
import { button, count, element, fill, listed, select, word } from "./dom.js";
import { labelCounts } from "./labels.js";
import { asList, columnNamed, dependants, study, values } from "./study.js";

const SEARCH_FROM = 15;
const MOST_IN_SIGHT = 8;
const MOST_LISTED = 200;
const searches = new Map();
const widened = new Set();

// Those that are chosen but not in this file are listed too, so that they can be seen and changed.
function offered(chosen) {
  const absent = chosen
    .filter((name) => !columnNamed(name))
    .map((name) => ({ name, title: name, kind: word("not_in_file"), labels: [], isAbsent: true }));
  return [...absent, ...(study.table?.columns ?? [])];
}

function suits(field, column) {
  if (!field.is_of_groups && !dependants(field, "label").length) return column.is_numeric;
  return column.labels.length > 0 || (dependants(field, "column").length > 0 && column.is_numeric);
}

function choose(field, form, value) {
  values.set(field.name, value);
  for (const each of dependants(field, "column")) {
    values.set(
      each.name,
      asList(values.get(each.name)).filter((name) => asList(value).includes(name)),
    );
  }
  for (const role of dependants(field, "label")) {
    values.set(
      role.name,
      field.many ? asList(values.get(role.name)).filter((label) => labelCounts(field).has(label)) : undefined,
    );
  }
  form.choose(field.name, value);
}

export function oneColumn(field, form) {
  const chosen = asList(form.get(field.name));
  const columns = offered(chosen).toSorted((a, b) => suits(field, b) - suits(field, a));
  const groups = [...Map.groupBy(columns, (column) => column.kind)].map(([label, group]) =>
    element(
      "optgroup",
      { label },
      group.map(({ name, title }) => element("option", { value: name }, title)),
    ),
  );
  const properties = {
    id: controlId(field),
    value: chosen[0] ?? "",
    onchange: ({ target }) => choose(field, form, target.value),
  };
  const blank = element("option", { value: "" }, word(field.required ? "choose" : "none"));
  return [element("select", properties, blank, groups), chosen.map((name) => about(field, form, name))];
}

export function manyColumns(field, form) {
  const chosen = asList(form.get(field.name));
  const columns = offered(chosen).map((column, index) => ({ ...column, index }));
  const likely = columns.filter((column) => suits(field, column) || chosen.includes(column.name));
  const shown = widened.has(field.key) || !likely.length ? columns : likely;
  const list = element("div.columns", { id: controlId(field), role: "group", ariaLabel: field.label });
  const row = ({ name, title, kind, index, isAbsent }) => {
    const isChosen = chosen.includes(name);
    const box = checkbox(controlId(field, index), title, isChosen, (on) =>
      choose(field, form, toggled(chosen, name, on)),
    );
    const isOdd = isAbsent || !suits(field, columnNamed(name));
    return element(
      "div",
      { className: isChosen ? "chosen" : "" },
      box,
      isOdd && element("small", {}, kind),
      isChosen && element("div.about", {}, about(field, form, name)),
    );
  };
  const search = (words) => {
    searches.set(field.key, words);
    const found = words ? columns.filter(({ title }) => title.toLowerCase().includes(words.toLowerCase())) : shown;
    fill(list, found.filter((column, place) => place < MOST_LISTED || chosen.includes(column.name)).map(row));
  };
  const isLong = columns.length >= SEARCH_FROM;
  search(isLong ? (searches.get(field.key) ?? "") : "");
  const properties = {
    type: "search",
    id: controlId(field, "search"),
    value: searches.get(field.key),
    placeholder: word("search"),
    ariaLabel: word("search"),
  };
  const widen = () => {
    widened.add(field.key);
    form.draw();
    document.querySelector(`#${list.id} input`).focus();
  };
  return [
    isLong && element("input", { ...properties, oninput: ({ target }) => search(target.value) }),
    list,
    // In a long list, what is ticked may be out of sight.
    shown.length > MOST_IN_SIGHT &&
      chosen.length > 0 &&
      element("p.aside", {}, word("chosen", { names: listed(chosen) })),
    shown.length < columns.length &&
      button(word("other_columns", { n: count(columns.length - shown.length) }), widen, { className: "link" }),
  ];
}

// What can be said of one chosen column, such as its direction.
function about(field, form, name) {
  const place = asList(form.get(field.name)).indexOf(name);
  const hasSides = dependants(field, "label").length && !columnNamed(name)?.is_numeric;
  return dependants(field, "column").map((each) => {
    // Columns that stand in for one marker share its direction.
    const [held, isShared] = [asList(form.get(each.name)), each.of !== field.name];
    const [id, isOn] = [controlId(each, place), isShared ? held.length > 0 : held.includes(name)];
    const use = (on) => form.choose(each.name, toggled(isShared ? [] : held, name, on));
    if (hasSides && !isOn) return null;
    if (each.key !== "options.lower") return checkbox(id, each.label, isOn, use);
    const ways = [
      ["higher", word("higher")],
      ["lower", word("lower")],
    ];
    return select(ways, isOn ? "lower" : "higher", {
      id,
      className: "direction",
      ariaLabel: `${name}: ${word("direction")}`,
      onchange: ({ target }) => use(target.value === "lower"),
    });
  });
}

// The controls of plain options. Each takes a field, and a `form` with get, type and choose:
// typing leaves the form as it is, while choosing draws it again.

import { button, element, select, word } from "./dom.js";
import { asList, columnNamed, study, values, workflow } from "./study.js";

export const controlId = (field, ...parts) => [field.prefix ?? "option", field.name, ...parts].join("-");

function input(value, use, properties) {
  // Half-composed Chinese or Japanese is not a value yet.
  const oninput = (event) => event.isComposing || use(event.target.value);
  const made = element("input", { type: "text", value: value ?? "", oninput, ...properties });
  made.addEventListener("compositionend", oninput);
  return made;
}

function hint(field) {
  if (field.kind === "rate") return typeof field.default === "number" ? `${field.default * 100}%` : word("rate_hint");
  return asList(field.default).join(", ");
}

export function checkbox(id, label, checked, use) {
  const box = element("input", { type: "checkbox", id, checked, onchange: ({ target }) => use(target.checked) });
  return element("label.check", {}, box, element("span", {}, label));
}

export function toggled(list, item, isIn) {
  const others = asList(list).filter((each) => each !== item);
  return isIn ? [...others, item] : others;
}

export function toggle(field, form) {
  return checkbox(controlId(field), field.label, form.get(field.name) ?? field.default, (on) =>
    form.choose(field.name, on),
  );
}

export function single(field, form) {
  return input(form.get(field.name), (value) => form.type(field.name, value), {
    id: controlId(field),
    placeholder: hint(field),
  });
}

export function menu(field, form, choices = field.choices) {
  const value = String(form.get(field.name) ?? field.default ?? "");
  const blank = field.default === null ? [["", word(field.required ? "choose" : "by_default")]] : [];
  const absent = value && !choices.some(([choice]) => choice === value) ? [[value, value]] : [];
  return select([...blank, ...choices, ...absent], value, {
    id: controlId(field),
    onchange: ({ target }) => form.choose(field.name, target.value),
  });
}

export function range(field, form) {
  const ends = [0, 1].map((end) =>
    input(
      form.get(field.name)?.[end],
      () =>
        form.type(
          field.name,
          ends.map((each) => each.value),
        ),
      {
        id: end ? controlId(field, end) : controlId(field),
        placeholder: word("rate_hint"),
        ariaLabel: `${field.label} (${end + 1})`,
      },
    ),
  );
  return element("div.range", {}, ends);
}

// Rows of values, after which an empty one always waits. `row` gives an element and its reader.
function growing(items, row, use) {
  const readers = [];
  const list = element("div.several");
  const add = (item) => {
    const [made, read] = row(item, readers.length, () => {
      if (readers.at(-1)()) add("");
      use(readers.map((each) => each()));
    });
    readers.push(read);
    list.append(made);
  };
  [...items, ""].forEach(add);
  return list;
}

// The labels of the columns that have been chosen as groups.
function groupLabels() {
  const names = workflow().fields.flatMap((field) => (field.is_of_groups ? asList(values.get(field.name)) : []));
  return names.flatMap((name) => columnNamed(name)?.labels ?? []).map((label) => new Option(label));
}

// Any number of values: a box to tick for each that is offered, and room to type others.
export function several(field, form) {
  const offered = field.choices.map(([choice]) => choice);
  const current = () => asList(form.get(field.name));
  const ticked = () => current().filter((value) => offered.includes(value));
  const boxes = field.choices.map(([choice, label]) =>
    checkbox(controlId(field, choice), label, ticked().includes(choice), (on) =>
      form.choose(field.name, toggled(current(), choice, on)),
    ),
  );
  if (field.kind === "choice") return boxes;
  const labels = field.is_for_a_label && element("datalist", { id: controlId(field, "labels") }, groupLabels());
  const row = (item, index, changed) => {
    const placeholder = offered.length ? word("own_value") : index ? word("another") : hint(field);
    const made = input(item, changed, {
      id: index ? controlId(field, index) : controlId(field),
      placeholder,
      ariaLabel: field.label,
    });
    if (labels) made.setAttribute("list", labels.id);
    return [made, () => made.value];
  };
  const typed = current().filter((value) => !offered.includes(value));
  return [
    offered.length > 0 && element("small", {}, word("none_ticked")),
    boxes,
    labels,
    growing(typed, row, (items) => form.type(field.name, [...ticked(), ...items])),
  ];
}

// Values of the form COLUMN=VALUE.
export function pairs(field, form) {
  const columns = study.table?.columns ?? [];
  const row = (item, index, changed) => {
    const name =
      columns.map((column) => column.name).findLast((name) => item.startsWith(`${name}=`)) ?? item.split("=")[0];
    const absent = name && !columns.some((column) => column.name === name) ? [{ name }] : [];
    const entries = [["", word("column")], ...[...columns, ...absent].map((column) => [column.name, column.name])];
    const labels = element("datalist", { id: controlId(field, index, "labels") });
    const offer = () =>
      labels.replaceChildren(
        ...(columns.find((each) => each.name === column.value)?.labels ?? []).map((value) => new Option(value)),
      );
    const column = select(entries, name, {
      id: index ? controlId(field, index) : controlId(field),
      ariaLabel: field.label,
      onchange: changed,
    });
    column.addEventListener("change", offer);
    const value = input(item.slice(name.length + 1), changed, {
      id: controlId(field, index, "value"),
      ariaLabel: `${field.label}: ${word("value")}`,
      placeholder: word("value"),
    });
    value.setAttribute("list", labels.id);
    offer();
    return [
      element("div.range", {}, column, "=", value, labels),
      () => (column.value && value.value ? `${column.value}=${value.value}` : ""),
    ];
  };
  const items = asList(form.get(field.name)).map(String);
  if (!field.many) {
    const [made, read] = row(items[0] ?? "", 0, () => form.type(field.name, read()));
    return made;
  }
  return growing(items, row, (typed) => form.type(field.name, typed));
}

export function file(field, form) {
  const given = study.files[field.name];
  const choose = button(word(given ? "replace" : "choose_file"), () => form.chooseFile(field.name), {
    id: controlId(field, "choose"),
  });
  if (!given) return choose;
  const remove = !field.required && button(word("remove"), () => form.removeFile(field.name));
  return element("div.file", {}, element("span", { title: given.name }, given.name), choose, remove);
}

// Builds a form from the fields that the server described. It knows kinds of option, not options.

import { manyColumns, oneColumn } from "./columns.js";
import * as controls from "./controls.js";
import { $, button, element, fill, word } from "./dom.js";
import { meaningOf } from "./glossary.js";
import { labelRoles } from "./labels.js";
import { placeOf } from "./messages.js";
import { activeFields, dependants, goal, isGiven, replacerOf, save, study, workflow } from "./study.js";

const explained = new Map();

function control(field, form) {
  if (field.kind === "file") return controls.file(field, form);
  if (field.kind === "column")
    return [
      (field.many ? manyColumns : oneColumn)(field, form),
      dependants(field, "label").length > 0 && labelRoles(field, form),
    ];
  if (field.kind === "range") return controls.range(field, form);
  if (field.is_for_a_column) return controls.pairs(field, form);
  if (field.many) return controls.several(field, form);
  if (field.name === "sheet" && study.table?.sheets.length) return sheets(field, form);
  return field.choices.length ? controls.menu(field, form) : controls.single(field, form);
}

function sheets(field, form) {
  return controls.menu(
    { ...field, default: study.table.sheet },
    form,
    study.table.sheets.map((name) => [name, name]),
  );
}

function goals(form) {
  const onchange = ({ target }) => {
    study.state.goals[study.state.command] = target.value;
    form.changed();
  };
  const rows = workflow().goals.map(([value, label]) =>
    element(
      "label.check",
      {},
      element("input", {
        type: "radio",
        name: "goal",
        id: `goal-${value}`,
        value,
        checked: value === goal(),
        onchange,
      }),
      label,
    ),
  );
  return element(
    "div.field",
    { role: "radiogroup", ariaLabel: word("goal") },
    element("label", {}, word("goal")),
    rows,
  );
}

export function fieldElement(field, form) {
  const id = controls.controlId(field);
  const family = [field, ...dependants(field, "column")];
  const sentences = [
    ...family.map((each) => (each === field ? each.help : word("about", { name: each.label, text: each.help }))),
    meaningOf(field.name),
  ].filter(Boolean);
  const help = element(
    "div.help",
    { id: `${id}-help`, hidden: !explained.get(id) },
    sentences.map((each) => element("p", {}, each)),
  );
  const explain = ({ target }) => {
    help.hidden = !help.hidden;
    explained.set(id, !help.hidden);
    target.ariaExpanded = !help.hidden;
  };
  const asker = {
    id: `${id}-explain`,
    className: "explain",
    ariaLabel: word("explain", { name: field.label }),
    ariaExpanded: !help.hidden,
    "aria-controls": help.id,
  };
  const isSwitch = field.kind === "switch";
  const label = isSwitch ? controls.toggle(field, form) : element("label", { htmlFor: id }, field.label);
  return element(
    "div.field",
    { id: `${id}-field`, "data-kind": field.kind, "data-name": field.name },
    element("div.heading", {}, label, sentences.length > 0 && button("?", explain, asker)),
    help,
    !isSwitch && control(field, form),
    element("p.error", { id: `${id}-error` }),
  );
}

// Drawing again keeps the focus, the caret and the place in each long list.
export function redraw(container, children) {
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const scrolled = [...container.querySelectorAll(".columns")].map((list) => [list.id, list.scrollTop]);
  const hadFocus = container.contains(document.activeElement);
  fill(container, children);
  for (const [list, top] of scrolled) $(list)?.scrollTo(0, top);
  if (hadFocus) $(id)?.focus();
  if (hadFocus && typeof selectionStart === "number") $(id)?.setSelectionRange(selectionStart, selectionEnd);
}

export function drawForm(form) {
  const { state, files, table } = study;
  const isReady = !workflow().needs_file || (table && state.choices[state.command]);
  // Until the file is understood, only the way to read it can be chosen.
  const canBeChosen = (field) => isReady || field.name === "file" || (files.file && field.is_reading);
  const isNeedless = (field) => field.name === "sheet" && table?.sheets.length === 0 && !isGiven(field);
  const isShown = (field) => !field.of && canBeChosen(field) && !isNeedless(field);
  // A workbook's sheet is never folded away, nor are fields that have replaced the main ones.
  const isMain = (field) => (field.name === "sheet" && table?.sheets.length > 1) || field.instead_of.some(replacerOf);
  const groupOf = (field) => (isMain(field) ? null : field.group);
  const groups = Map.groupBy(activeFields().filter(isShown), groupOf);
  const [reading, main] = [true, false].map((wanted) =>
    (groups.get(null) ?? []).filter((field) => field.is_reading === wanted),
  );
  const elements = (fields) => fields.map((field) => fieldElement(field, form));
  groups.delete(null);
  redraw($("form"), [
    elements(reading),
    isReady && state.proposed[state.command] && element("p.proposed", {}, word("proposed")),
    isReady && workflow().goals.length > 0 && goals(form),
    element("div.main", {}, elements(main)),
    [...groups].map(([title, fields]) => fold(title, fields, elements(fields))),
  ]);
  countChanges();
}

function fold(title, fields, children) {
  const { unfolded } = study.state;
  const key = fields[0].group_code;
  const summary = element("summary", { id: `group-${key}` }, title, element("span.badge"));
  const ontoggle = ({ target }) => {
    if (target.open === Boolean(unfolded[key])) return;
    unfolded[key] = target.open;
    save();
  };
  return element("details", { open: Boolean(unfolded[key]), ontoggle }, summary, children);
}

// A folded group says how many of its options are set.
export function countChanges() {
  for (const group of $("form").querySelectorAll("details")) {
    const changed = workflow().fields.filter(
      (field) => isGiven(field) && group.contains($(`${controls.controlId(field)}-field`)),
    );
    Object.assign(group.querySelector(".badge"), {
      textContent: changed.length || "",
      title: changed.map((field) => field.label).join(", "),
    });
  }
}

export function markField(name, words) {
  for (const marked of $("form").querySelectorAll("[aria-invalid]")) marked.ariaInvalid = null;
  for (const error of $("form").querySelectorAll(".error")) fill(error);
  const place = placeOf(name);
  if (!place) return;
  const error = place.lastElementChild;
  fill(error, words);
  for (const each of place.querySelectorAll("input[type=text], select")) {
    each.ariaInvalid = true;
    each.setAttribute("aria-describedby", error.id);
  }
  error.scrollIntoView({ block: "nearest" });
}

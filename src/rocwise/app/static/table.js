// The study file, as it was understood.

import { count, element, word } from "./dom.js";
import { linked } from "./messages.js";
import { asList, givenValues, study, workflow } from "./study.js";

// Each row is its number in the file, and its cells. `places` are the columns to show.
export function grid(rows, places, classOf) {
  const columns = study.table.columns;
  const heading = (place) => {
    const { name, kind, n_missing } = columns[place];
    const missing = n_missing > 0 && element("small", {}, word("n_missing", { n: count(n_missing) }));
    return element("th", { scope: "col", className: classOf(name) }, name, element("small", {}, kind), missing);
  };
  const cell = (cells, place) => element("td", { className: classOf(columns[place].name) }, cells[place]);
  const body = rows.map(([number, cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, String(number)),
      places.map((place) => cell(cells, place)),
    ),
  );
  const head = element("tr", {}, element("th", { scope: "col" }, word("row")), places.map(heading));
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, body));
  return element("div.grid", { tabIndex: 0, role: "group", ariaLabel: word("tab_data") }, table);
}

export function dataView() {
  const { table } = study;
  if (!table) return null;
  const given = givenValues();
  const used = workflow()
    .fields.filter((field) => field.kind === "column")
    .flatMap((field) => asList(given[field.name]));
  const places = [...(table.rows[0]?.[1] ?? []).keys()];
  const isPart = table.rows.length < table.n_rows || places.length < table.columns.length;
  return [
    element(
      "dl.facts",
      {},
      table.facts.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))),
    ),
    table.notes.length > 0 &&
      element(
        "ul.notes",
        {},
        table.notes.map((note) => element("li", {}, linked(note))),
      ),
    grid(table.rows, places, (name) => (used.includes(name) ? "used" : "")),
    isPart &&
      element("p.aside", {}, word("part_shown", { rows: count(table.rows.length), columns: count(places.length) })),
  ];
}

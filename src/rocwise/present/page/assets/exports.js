
// Figures are saved from the page's own drawing, so the file does not hold them twice.
function download(button) {
  const svg = new XMLSerializer().serializeToString(button.parentElement.querySelector("svg"));
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: button.dataset.name }).click();
}

function paragraph(words) {
  return Object.assign(document.createElement("p"), { textContent: words });
}

// One line for a row and a tab between cells, which a spreadsheet takes as columns.
function plainCell(cell) {
  const [number, interval] = [".number", ".interval"].map((part) => cell.querySelector(part)?.textContent);
  if (number) return interval?.startsWith("[") || !interval ? cell.textContent.trim() : `${number} [${interval}]`;
  // A spreadsheet would run such text as a formula.
  return cell.textContent.trim().replace(/^[=+\-@]/, "'$&");
}

// A word processor reads no style sheet, so the three rules go on the cells themselves.
function ruleForPaper(table) {
  const rows = [...table.rows];
  table.style.borderCollapse = "collapse";
  for (const row of rows) {
    for (const cell of row.cells) {
      const heads = row.parentElement === table.tHead;
      cell.style.padding = "2pt 5pt";
      cell.style.fontWeight = heads ? "bold" : "normal";
      cell.style.textAlign = cell.matches(".numeric") ? "right" : "left";
      cell.style.verticalAlign = "top";
      if (row === rows[0]) cell.style.borderTop = "1.5pt solid black";
      if (heads) cell.style.borderBottom = "0.75pt solid black";
      if (row === rows.at(-1)) cell.style.borderBottom = "1.5pt solid black";
    }
  }
}

function copyTable(button) {
  const table = button.parentElement.querySelector("table").cloneNode(true);
  for (const extra of table.querySelectorAll("caption, .heading")) extra.remove();
  ruleForPaper(table);
  const title = button.dataset.title;
  const footnotes = [...button.parentElement.querySelectorAll(".footnote")].map((each) => each.textContent);
  const lines = [...table.rows].map((row) => [...row.cells].map(plainCell).join("\t"));
  copy(button, [paragraph(title), table, ...footnotes.map(paragraph)], [title, ...lines, ...footnotes]);
}

function copyText(button) {
  const lines = [...button.parentElement.querySelectorAll("h3, p")].map((each) => each.textContent);
  copy(button, lines.map(paragraph), lines);
}

// Unlike navigator.clipboard, this needs no permission in a page opened from a file.
function copy(button, elements, lines) {
  const fill = (event) => {
    event.clipboardData.setData("text/html", elements.map((each) => each.outerHTML).join(""));
    event.clipboardData.setData("text/plain", lines.join("\n"));
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) return;
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

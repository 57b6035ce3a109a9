
// Figures are saved from the page's own drawing, so the file does not hold them twice.
function download(button) {
  const svg = new XMLSerializer().serializeToString(button.parentElement.querySelector("svg"));
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: button.dataset.download }).click();
}

// Copying a selection carries the table's rules and alignment into a word processor.
function copy(button) {
  const range = new Range();
  range.setStartBefore(button.parentElement.querySelector("table, p"));
  range.setEndAfter(button.previousElementSibling);
  getSelection().removeAllRanges();
  getSelection().addRange(range);
  if (!document.execCommand("copy")) return;
  getSelection().removeAllRanges();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copy;
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => (button.dataset.download ? download : copy)(button));
  button.hidden = false;
}

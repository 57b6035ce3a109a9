// The ways to bring in a study file, pasted cells, the example, or saved choices.

import { $, attempt, chooseFile, listed, notify, setup, word } from "./dom.js";
import { enter, FIRST_WORKFLOW, goToWorkflow, switchTo } from "./navigation.js";
import { unfoldGiven } from "./proposals.js";
import { ask } from "./server.js";
import { begin, blankState, changeFiles, study, workflow } from "./study.js";
import { checkSize, upload } from "./workspace.js";

async function prepareForFile() {
  if (!study.id) await begin(FIRST_WORKFLOW);
  if (!workflow().needs_file) switchTo(FIRST_WORKFLOW);
}

async function openFile(file) {
  if (/\.json$/i.test(file.name)) return openChoices(file);
  checkSize(file);
  await prepareForFile();
  await upload("file", file);
  enter();
}

async function openExample() {
  await prepareForFile();
  await changeFiles("PUT", "example");
  study.state = { ...blankState(study.state.command), is_example: true };
  await goToWorkflow(study.state.command);
}

function openPasted(text) {
  $("paste-dialog").close();
  $("pasted").value = "";
  return openFile(new File([text], "pasted.txt"));
}

async function openChoices(file) {
  const { command, options, figures, files, rows_of } = await ask(
    "POST",
    "choices",
    file.slice(0, setup.most_choices_bytes + 1),
  );
  if (!study.id) await begin(command);
  const part = (isReading) =>
    Object.fromEntries(Object.entries(options).filter(([name]) => setup.reading.includes(name) === isReading));
  const { fields, needs_file } = setup.workflows[command];
  if (needs_file) Object.assign(study.state, { reading: part(true), rows_of, checksum: null, sheet: null });
  Object.assign(study.state, { figures, view: "results" });
  study.state.choices[command] = part(false);
  delete study.state.proposed[command];
  delete study.state.goals[command];
  study.table = null;
  const lacking = fields.filter(({ name }) => files.includes(name) && !(name in study.files));
  switchTo(command);
  unfoldGiven();
  notify(lacking.length ? word("files_wanted", { files: listed(lacking.map((field) => field.label)) }) : "");
  await goToWorkflow(command);
}

function acceptDrops() {
  const mark = (isOver) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    const files = [...event.dataTransfer.files];
    if (!files.length) return;
    event.preventDefault();
    mark(false);
    const option = event.target.closest?.(".field[data-kind=file]")?.dataset.name ?? "file";
    // A study file and its saved choices may be dropped together.
    attempt(async () => {
      for (const file of files) await (option === "file" ? openFile(file) : upload(option, file));
    });
  });
  // Only where no study could be lost by it.
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData.getData("text/plain");
    const isWaiting = !study.id || !$("no-file").hidden;
    if (isWaiting && text.trim().includes("\n") && !target.closest?.("input, textarea"))
      attempt(() => openPasted(text));
  });
}

export function startOpening() {
  acceptDrops();
  const openers = {
    file: () => chooseFile(openFile),
    paste: () => $("paste-dialog").showModal(),
    example: () => attempt(openExample),
  };
  for (const each of document.querySelectorAll("[data-open]")) each.onclick = openers[each.dataset.open];
  $("use-pasted").onclick = () => $("pasted").value.trim() && attempt(() => openPasted($("pasted").value));
  $("open-choices").onclick = () => chooseFile(openChoices, ".json");
}

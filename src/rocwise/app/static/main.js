// The first page, the ways to bring data in, and the address: #study/workflow.

import { $, attempt, button, chooseFile, element, fill, listed, notify, setup, word } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { startGlossary } from "./glossary.js";
import { unfoldGiven } from "./proposals.js";
import { ask } from "./server.js";
import { begin, blankState, changeFiles, leave, open, save, study, workflow } from "./study.js";
import { checkSize, form, show, startWorkspace, stop, upload } from "./workspace.js";

const FIRST_WORKFLOW = Object.keys(setup.workflows)[0];
const address = ({ id, state }) => `#${id}/${state.command}`;

function showPage(name) {
  for (const page of ["home", "workspace"]) $(page).hidden = page !== name;
  $("new-study").hidden = name === "home";
}

function isWorthListing({ files, state, is_shown }) {
  const hasChoices = Object.values(state.choices ?? {}).some((choices) => Object.keys(choices).length);
  return state.command in setup.workflows && (files.file || hasChoices || is_shown);
}

async function showHome() {
  stop();
  showPage("home");
  document.title = "rocwise";
  await leave();
  const studies = (await ask("GET", "studies")).filter(isWorthListing);
  const row = (each) => {
    const close = () => attempt(() => ask("DELETE", `studies/${each.id}`).then(showHome));
    const { title } = setup.workflows[each.state.command];
    const name = each.files.file?.name;
    return element("li", {}, element("a", { href: address(each) }, name ?? title), element("small", {}, name && title), button(word("close"), close, { className: "quiet" }));
  };
  fill($("studies").querySelector("ul"), studies.reverse().map(row));
  $("studies").hidden = !studies.length;
}

function switchTo(command) {
  if (command !== study.state.command && workflow()?.needs_file) study.state.earlier = study.state.command;
  study.state.command = command;
}

// Shows the study, as a step that Back can undo.
function enter() {
  if (location.hash !== address(study)) history.pushState(null, "", address(study));
  showPage("workspace");
}

async function followAddress() {
  const [id, command] = location.hash.slice(1).split("/");
  if (!/^[0-9a-f]+$/.test(id)) return showHome();
  try {
    stop();
    await open(id);
  } catch (error) {
    history.replaceState(null, "", "#");
    notify(error.message);
    return showHome();
  }
  switchTo(Object.hasOwn(setup.workflows, command) ? command : FIRST_WORKFLOW);
  history.replaceState(null, "", address(study));
  showPage("workspace");
  show();
}

async function goToWorkflow(command) {
  if (!study.id) await begin(command);
  switchTo(command);
  enter();
  show();
}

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
  const { command, options, figures, files, rows_of } = await ask("POST", "choices", file.slice(0, setup.most_choices_bytes + 1));
  if (!study.id) await begin(command);
  const part = (isReading) => Object.fromEntries(Object.entries(options).filter(([name]) => setup.reading.includes(name) === isReading));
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
    if (isWaiting && text.trim().includes("\n") && !target.closest?.("input, textarea")) attempt(() => openPasted(text));
  });
}

const openers = { file: () => chooseFile(openFile), paste: () => $("paste-dialog").showModal(), example: () => attempt(openExample) };
for (const each of document.querySelectorAll("[data-open]")) each.onclick = openers[each.dataset.open];
for (const each of document.querySelectorAll("[data-command]")) each.onclick = () => attempt(() => goToWorkflow(each.dataset.command));
for (const each of document.querySelectorAll("[data-close]")) each.onclick = () => each.closest("dialog").close();
$("use-pasted").onclick = () => $("pasted").value.trim() && attempt(() => openPasted($("pasted").value));
$("open-choices").onclick = () => chooseFile(openChoices, ".json");
$("notice").lastChild.onclick = () => notify("");
$("workflow").onchange = ({ target }) => attempt(() => goToWorkflow(target.value));
$("language").onchange = async ({ target }) => {
  if (study.id) await save();
  location.replace(`?lang=${target.value}${location.hash}`);
};
addEventListener("hashchange", () => (notify(""), attempt(followAddress)));
addEventListener("pageshow", ({ persisted }) => persisted && attempt(followAddress));
addEventListener("pagehide", leave);

acceptDrops();
startGlossary();
startWorkspace();
startDownloads(form);
attempt(followAddress);

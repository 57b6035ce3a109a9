// The first page, and the address of a study: #study/workflow.

import { $, attempt, button, element, fill, notify, setup, word } from "./dom.js";
import { ask } from "./server.js";
import { begin, leave, open, study, workflow } from "./study.js";
import { show, stop } from "./workspace.js";

export const FIRST_WORKFLOW = Object.keys(setup.workflows)[0];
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
    return element(
      "li",
      {},
      element("a", { href: address(each) }, name ?? title),
      element("small", {}, name && title),
      button(word("close"), close, { className: "quiet" }),
    );
  };
  fill($("studies").querySelector("ul"), studies.reverse().map(row));
  $("studies").hidden = !studies.length;
}

export function switchTo(command) {
  if (command !== study.state.command && workflow()?.needs_file) study.state.earlier = study.state.command;
  study.state.command = command;
}

// Shows the study, as a step that Back can undo.
export function enter() {
  if (location.hash !== address(study)) history.pushState(null, "", address(study));
  showPage("workspace");
}

let following = Promise.resolve();

// One at a time, since Back can be pressed again while a study is still opening.
export function followAddress() {
  following = following.then(goToAddress, goToAddress);
  return following;
}

async function goToAddress() {
  const { hash } = location;
  const [id, command] = hash.slice(1).split("/");
  if (!/^[0-9a-f]+$/.test(id)) return showHome();
  try {
    stop();
    await open(id);
  } catch (error) {
    history.replaceState(null, "", "#");
    notify(error.message);
    return showHome();
  }
  if (location.hash !== hash) return;
  switchTo(Object.hasOwn(setup.workflows, command) ? command : FIRST_WORKFLOW);
  history.replaceState(null, "", address(study));
  showPage("workspace");
  show();
}

export async function goToWorkflow(command) {
  if (!study.id) await begin(command);
  switchTo(command);
  enter();
  show();
}

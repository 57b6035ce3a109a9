// Starts the page.

import { $, attempt, notify } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { startGlossary } from "./glossary.js";
import { followAddress, goToWorkflow } from "./navigation.js";
import { startOpening } from "./opening.js";
import { leave, save, study } from "./study.js";
import { form, startWorkspace } from "./workspace.js";

for (const each of document.querySelectorAll("[data-command]"))
  each.onclick = () => attempt(() => goToWorkflow(each.dataset.command));
for (const each of document.querySelectorAll("[data-close]")) each.onclick = () => each.closest("dialog").close();
$("notice").lastChild.onclick = () => notify("");
$("workflow").onchange = ({ target }) => attempt(() => goToWorkflow(target.value));
$("language").onchange = async ({ target }) => {
  if (study.id) await save();
  location.replace(`?lang=${target.value}${location.hash}`);
};
addEventListener("hashchange", () => {
  notify("");
  attempt(followAddress);
});
addEventListener("pageshow", ({ persisted }) => persisted && attempt(followAddress));
addEventListener("pagehide", leave);

startOpening();
startGlossary();
startWorkspace();
startDownloads(form);
attempt(followAddress);

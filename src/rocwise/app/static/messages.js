// Messages are the command's own. In the app, a flag in one becomes a link to its field.

import { $, button } from "./dom.js";
import { parentOf, workflow } from "./study.js";

const FLAG = /(--[a-z][a-z-]*)/g;
const FOR_PYTHON = /\s*[(（][^()（）]*Python[^()（）]*[)）]/g;

const fieldWithFlag = (flag) => flag && workflow().fields.find((field) => field.flag === flag);
export const flaggedField = (message) => message.match(FLAG)?.map(fieldWithFlag).find(Boolean);

export function linked(message) {
  return message
    .replace(FOR_PYTHON, "")
    .split(FLAG)
    .map((part) => (fieldWithFlag(part) ? link(fieldWithFlag(part)) : part));
}

// A field that picks among another's columns or labels is shown inside that one.
export function placeOf(name) {
  const field = workflow().fields.find((each) => each.name === name);
  const place = $(`option-${(field && parentOf(field)) || name}-field`);
  place?.closest("details")?.setAttribute("open", "");
  return place;
}

export function link(field) {
  const goThere = () => {
    const place = placeOf(field.name);
    (place?.querySelector(".wanted") ?? place?.querySelector("input, select, button:not(.explain)"))?.focus();
  };
  return button(field.label, goThere, { className: "link" });
}

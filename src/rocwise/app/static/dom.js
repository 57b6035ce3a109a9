// What the server wrote into the page, and small helpers for building the rest of it.

export const $ = (id) => document.getElementById(id);
export const setup = JSON.parse($("setup").textContent);

export function word(code, params = {}) {
  return setup.words[code].replace(/\{(\w+)\}/g, (_, name) => params[name]);
}

export const count = (number) => number.toLocaleString("en");
export const listed = (names) => new Intl.ListFormat(setup.lang).format(names);

// Makes an element such as "p.aside". Children are nodes or text, so users' words stay text.
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  fill(made, children);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) made.setAttribute(name, value);
    else made[name] = value;
  }
  return made;
}

// Replaces an element's children, skipping those that a condition left empty.
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

export function select(entries, value, properties) {
  const options = entries.map(([value, label]) => element("option", { value }, label));
  return element("select", { value, ...properties }, options);
}

export function notify(words) {
  $("notice").firstChild.textContent = words;
  $("notice").hidden = !words;
}

// Runs what a click or a drop asked for, and says so if it fails.
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") notify(error.message);
  }
}

export function chooseFile(use, accept = "") {
  const onchange = ({ target }) => target.files.length && attempt(() => use(target.files[0]));
  Object.assign($("picker"), { value: "", accept, onchange }).click();
}

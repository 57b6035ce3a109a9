// Every number was computed and written out when the report was made. This only looks them up.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function showState(explorer, slots) {
  const position = (name) => explorer.querySelector(`input[name=${name}]`)?.valueAsNumber ?? 0;
  const along = (axis, index) => axis[index % axis.length];
  const [cutoff, prevalence] = ["cutoff", "prevalence"].map(position);
  const lookUp = (name) => along(along(slots[name], cutoff), prevalence);

  for (const element of explorer.querySelectorAll("[data-slot]")) {
    const name = element.dataset.slot;
    if (name === "point") element.setAttribute("transform", lookUp(name));
    else if (name.startsWith("icons.")) element.innerHTML = "<i></i>".repeat(lookUp(name));
    else element.textContent = lookUp(name);
  }
  for (const slider of explorer.querySelectorAll("input")) {
    slider.setAttribute("aria-valuetext", lookUp(slider.name));
  }
}

function mark(explorer, measure) {
  for (const cell of explorer.querySelectorAll("[data-cell]")) {
    for (const part of ["numerator", "denominator"]) {
      const cells = measure?.dataset[part].split(" ") ?? [];
      cell.classList.toggle(`in-${part}`, cells.includes(cell.dataset.cell));
    }
  }
  for (const each of explorer.querySelectorAll(".measure")) each.classList.toggle("marked", each === measure);
  explorer.classList.toggle("marking", Boolean(measure));
  explorer.classList.toggle("marking-rates", Boolean(measure?.matches(".ratio")));
}

// A marking stays when the pointer leaves, so that it holds while a slider is dragged. One that
// was clicked also comes back after the pointer has crossed other measures.
function watchMeasure(explorer, measure) {
  const kept = () => explorer.querySelector('.measure[aria-pressed="true"]');
  for (const event of ["mouseenter", "focus"]) {
    measure.addEventListener(event, () => mark(explorer, measure));
  }
  for (const event of ["mouseleave", "blur"]) {
    measure.addEventListener(event, () => kept() && mark(explorer, kept()));
  }
  measure.addEventListener("click", () => {
    const before = kept();
    before?.setAttribute("aria-pressed", "false");
    if (before !== measure) measure.setAttribute("aria-pressed", "true");
    mark(explorer, kept());
  });
}

async function startExplorer(explorer) {
  const slots = await unpack(explorer.dataset.states);
  showState(explorer, slots);
  explorer.addEventListener("input", () => showState(explorer, slots));
  for (const measure of explorer.querySelectorAll(".measure")) watchMeasure(explorer, measure);
  explorer.querySelector(".hint").hidden = false;
  for (const slider of explorer.querySelectorAll("input")) slider.disabled = false;
}

function fullScreen(button) {
  if (document.fullscreenElement) document.exitFullscreen();
  else button.closest(".explorer").requestFullscreen();
}

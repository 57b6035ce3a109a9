
function enlarge(button) {
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") === "false");
}

const actions = { copyTable, copyText, download, enlarge, fullScreen };

// A table too wide for its frame is made compact. If it is still cut off, it says so.
function fit(frame) {
  const isCut = () => frame.scrollWidth > frame.clientWidth + 1;
  frame.classList.remove("compact");
  frame.classList.toggle("compact", isCut());
  frame.classList.toggle("overflowing", isCut());
}

// Fitting changes the size again, which an observer may not do in its own callback.
const resizing = new ResizeObserver((entries) => {
  requestAnimationFrame(() => entries.forEach(({ target }) => target.querySelectorAll(".scroll").forEach(fit)));
});

// As a custom element, a result starts by itself whenever a page inserts one.
customElements.define("rocwise-result", class extends HTMLElement {
  #started = false;

  connectedCallback() {
    resizing.observe(this);
    if (this.#started) return;
    this.#started = true;
    this.querySelectorAll(".explorer").forEach(startExplorer);
    this.querySelectorAll(".calculator").forEach(startCalculator);
    this.addEventListener("click", ({ target }) => actions[target.dataset.action]?.(target));
  }

  disconnectedCallback() {
    resizing.unobserve(this);
  }
});

// Paper cannot be unfolded, so everything is open while it prints.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("rocwise-result #details details:not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});

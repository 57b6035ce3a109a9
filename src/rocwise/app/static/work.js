// Work in progress. It shows a bar and a clock once it is slow, and can be cancelled.

import { $, word } from "./dom.js";

const QUIET_MS = 700;
const running = new Set();
let clock;

// At most one piece of work at a time: beginning another cancels the last.
export class Lane {
  #controller;

  cancel(reason) {
    this.#controller?.abort(reason);
  }

  async run(work) {
    this.cancel();
    this.#controller = new AbortController();
    const job = { lane: this, began: performance.now() };
    running.add(job);
    clock ??= setInterval(showProgress, 250);
    try {
      return await work(this.#controller.signal);
    } finally {
      running.delete(job);
      showProgress();
    }
  }
}

function showProgress() {
  const elapsed = Math.max(0, ...[...running].map((job) => performance.now() - job.began));
  $("busy").hidden = elapsed < QUIET_MS;
  $("busy").querySelector("span").textContent = word("elapsed", { seconds: Math.floor(elapsed / 1000) });
  if (!running.size) clock = clearInterval(clock);
}

export const BY_THE_USER = new DOMException("Cancelled", "AbortError");
$("busy").querySelector("button").onclick = () => running.forEach((job) => job.lane.cancel(BY_THE_USER));

// Requests to the server. Their paths are relative, and so carry the page's token.

import { setup, word } from "./dom.js";

// A refusal. It may name a `field`, or hold `doubts`.
export class Problem extends Error {
  constructor(details) {
    super(details.message);
    Object.assign(this, details);
  }
}

// Gives the reply's JSON, or its file as a Blob.
export async function ask(method, path, body, { query, ...settings } = {}) {
  const address = `${path}?${new URLSearchParams({ lang: setup.lang, ...query })}`;
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  let response, content;
  try {
    response = await fetch(address, { method, body: sent, ...settings });
    content = await (response.headers.get("content-type") === "application/json" ? response.json() : response.blob());
  } catch {
    settings.signal?.throwIfAborted();
    throw new Problem({ message: word("unreachable") });
  }
  settings.signal?.throwIfAborted(); // a late answer never replaces a newer one
  if (!response.ok) throw new Problem(content instanceof Blob ? { message: word("unreachable") } : content);
  return content;
}

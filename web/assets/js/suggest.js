// Completions under the search box, as an ARIA combobox. The server renders the options.

const input = /** @type {HTMLInputElement} */ (document.getElementById("q"));
const form = /** @type {HTMLFormElement} */ (document.getElementById("search"));
const list = /** @type {HTMLElement} */ (document.getElementById("suggestions"));

const pauseMilliseconds = 60;
/** A longer text was pasted, and needs no completing. */
const longestCompleted = 500;

let timer = 0;
let request = new AbortController();

// Set here, because without this script the box is a plain text field.
input.setAttribute("role", "combobox");
input.setAttribute("aria-autocomplete", "list");
input.setAttribute("aria-controls", list.id);
input.setAttribute("aria-expanded", "false");

function options() {
  return [...list.children].filter((option) => option instanceof HTMLElement);
}

function selected() {
  return options().find((option) => option.ariaSelected === "true");
}

/** @param {HTMLElement | undefined} wanted */
function select(wanted) {
  for (const option of options()) option.ariaSelected = String(option === wanted);
  if (wanted) input.setAttribute("aria-activedescendant", wanted.id);
  else input.removeAttribute("aria-activedescendant");
}

/** @param {Element[]} offered */
function offer(offered) {
  list.replaceChildren(...offered);
  list.hidden = offered.length === 0;
  input.ariaExpanded = String(!list.hidden);
  select(undefined);
}

function cancel() {
  clearTimeout(timer);
  request.abort();
  request = new AbortController();
}

function close() {
  cancel();
  offer([]);
}

async function load() {
  try {
    const params = new URLSearchParams({ q: input.value, repo: String(new FormData(form).get("repo") ?? "") });
    const response = await fetch(new URL("-/suggestions?" + params, form.action), { signal: request.signal });
    const fragment = new DOMParser().parseFromString(await response.text(), "text/html");
    offer([...fragment.querySelectorAll('[role="option"]')]);
  } catch (error) {
    const overtaken = error instanceof DOMException && error.name === "AbortError";
    if (!overtaken) offer([]);
  }
}

/** @param {HTMLElement} option */
function accept(option) {
  const { path, query } = option.dataset;
  close();
  if (path) return location.assign(path);
  input.value = query ?? "";
  input.dispatchEvent(new Event("input"));
}

input.addEventListener("input", () => {
  cancel();
  select(undefined);
  if (input.value.trim() === "" || input.value.length > longestCompleted) close();
  else timer = setTimeout(load, pauseMilliseconds);
});

input.addEventListener("keydown", (event) => {
  if (list.hidden || event.isComposing) return;
  const current = selected();
  // The empty slot is the text as typed.
  const ring = [undefined, ...options()];
  if (event.key === "ArrowDown") select(ring[(ring.indexOf(current) + 1) % ring.length]);
  else if (event.key === "ArrowUp") select(ring.at(ring.indexOf(current) - 1));
  else if (event.key === "Escape") close();
  else if (event.key === "Enter" && current) accept(current);
  else return;
  event.preventDefault();
});

input.addEventListener("blur", close);
addEventListener("popstate", close);

// Without this the box would lose focus, and the list close, before the click.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", (event) => {
  const option = options().find((candidate) => event.composedPath().includes(candidate));
  if (option) accept(option);
});

// Search as you type. The server renders every page; this swaps its answer in and keeps history right:
// one burst of typing is one history entry, however many keys it took.

const form = /** @type {HTMLFormElement} */ (document.getElementById("search"));
const input = /** @type {HTMLInputElement} */ (document.getElementById("q"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

const pauseMilliseconds = 120;
const pageMetadata = 'link[rel="canonical"], link[rel="alternate"], meta[property], meta[name="description"], meta[name="robots"]';

let timer = 0;
let request = new AbortController();
/** Whether the current history entry was made by the typing now going on. */
let typing = false;
let shown = address();

function address() {
  return location.pathname + location.search;
}

/** Spelt as the server spells it, with readable colons and slashes. */
function searchAddress() {
  return new URL(form.action).pathname + "?" + new URLSearchParams({ q: input.value.trim() }).toString().replaceAll("%3A", ":").replaceAll("%2F", "/");
}

function cancel() {
  clearTimeout(timer);
  request.abort();
  request = new AbortController();
}

/**
 * Fetches a page of this site. Gives null if a later request overtook it, or no page came.
 * @param {string} url
 * @returns {Promise<Document | null>}
 */
async function fetchPage(url) {
  try {
    const response = await fetch(url, { signal: request.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.getElementById("page") ? page : null;
  } catch {
    return null;
  }
}

/** @param {Document} page */
function show(page) {
  document.title = page.title;
  document.body.className = page.body.className;
  document.head.querySelectorAll(pageMetadata).forEach((tag) => tag.remove());
  document.head.append(...page.head.querySelectorAll(pageMetadata));
  document.getElementById("page")?.replaceWith(page.getElementById("page") ?? "");
  announcer.textContent = document.querySelector("h1")?.textContent ?? "";
  shown = address();
}

async function search() {
  // A half-typed number must not open a pull request.
  const listing = searchAddress() + "&jump=no";
  const page = await fetchPage(listing);
  if (!page) return;
  const url = page.querySelector("[data-would-jump]") ? listing : searchAddress();
  if (typing) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  typing = true;
  show(page);
}

/** @param {Event} event */
function searchSoon(event) {
  cancel();
  if (event instanceof InputEvent && event.isComposing) return;
  timer = setTimeout(search, pauseMilliseconds);
}

input.addEventListener("input", searchSoon);
input.addEventListener("compositionend", searchSoon);
input.addEventListener("focus", () => (typing = false));

// A pasted link names its own repository, so it replaces the one that the page put in the box.
input.addEventListener("paste", (event) => {
  if (/^repo:\S+ $/.test(input.value) && /^https?:\/\/\S+\s*$/.test(event.clipboardData?.getData("text/plain") ?? "")) input.select();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  cancel();
  if (typing) location.replace(searchAddress());
  else location.assign(searchAddress());
});

addEventListener("popstate", async () => {
  typing = false;
  cancel();
  if (address() === shown) return; // Only the fragment changed.
  const { signal } = request;
  const page = await fetchPage(address());
  if (page) {
    input.value = page.getElementById("q")?.getAttribute("value") ?? "";
    show(page);
  } else if (!signal.aborted) {
    location.reload();
  }
});

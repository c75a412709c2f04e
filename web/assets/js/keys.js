// Keyboard shortcuts. Moving through a list moves real focus, so Enter and screen readers need no help.

const input = /** @type {HTMLInputElement} */ (document.getElementById("q"));
const help = /** @type {HTMLDialogElement} */ (document.getElementById("keys"));

/** @param {1 | -1} step */
function move(step) {
  const links = [...document.querySelectorAll("[data-row]")]
    .filter((link) => link instanceof HTMLElement)
    .filter((link) => link.checkVisibility());
  const current = links.findIndex((link) => link.closest("li, tr")?.contains(document.activeElement));
  const link = links[Math.max(0, Math.min(links.length - 1, current + step))];
  link?.focus({ preventScroll: true });
  link?.closest("li, tr")?.scrollIntoView({ block: "nearest" });
}

/** @param {string} selector */
function press(selector) {
  const control = document.querySelector(selector);
  if (control instanceof HTMLElement) control.click();
}

function focusSearch() {
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}

function focusFilters() {
  const toggle = document.querySelector(".filter-toggle input");
  if (toggle instanceof HTMLInputElement) toggle.checked = true;
  const first = document.querySelector("#filters [data-choice]") ?? document.querySelector('main input[name="q"]');
  if (first instanceof HTMLElement) first.focus();
}

/** @type {Map<string, () => void>} */
const shortcuts = new Map([
  ["/", focusSearch],
  ["j", () => move(1)],
  ["k", () => move(-1)],
  ["n", () => press('a[rel="next"]')],
  ["p", () => press('a[rel="prev"]')],
  ["f", focusFilters],
  ["y", () => press("[data-permalink]")],
  ["?", () => help.showModal()],
]);

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || event.ctrlKey || event.metaKey || event.altKey || help.open) return;
  if (event.key === "Escape") {
    if (event.target === input) {
      event.preventDefault(); // Or the browser would empty the box.
      input.blur();
    }
    document.querySelector(".switcher")?.removeAttribute("open");
    return;
  }
  const textField = 'input:not([type="checkbox"]), select, textarea';
  if (event.target instanceof Element && event.target.matches(textField)) return;
  const shortcut = shortcuts.get(event.key);
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest("[data-show-keys]")) help.showModal();
  if (!event.target.closest(".switcher")) document.querySelector(".switcher")?.removeAttribute("open");
});

// Keeps the keyboard's place across pages: the row that was opened after Back, and a filter after it was chosen.

const choiceKey = "mergedex-choice";

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link) return;
  if (link.hasAttribute("data-row")) history.replaceState({ row: link.href }, "");
  const byKeyboard = event.detail === 0;
  if (link.dataset.choice && byKeyboard) sessionStorage.setItem(choiceKey, link.dataset.choice);
});

/** @param {string} selector */
function links(selector) {
  return [...document.querySelectorAll(selector)].filter((link) => link instanceof HTMLAnchorElement);
}

/** @param {HTMLElement} element */
function reveal(element) {
  element.closest("details")?.setAttribute("open", "");
  const toggle = document.querySelector(".filter-toggle input");
  if (toggle instanceof HTMLInputElement && element.closest("#filters")) toggle.checked = true;
}

function restore() {
  const choice = sessionStorage.getItem(choiceKey);
  sessionStorage.removeItem(choiceKey);
  if (choice) {
    // A removed chip has no successor of its own name.
    const choices = links("[data-choice]");
    const link = choices.find((candidate) => candidate.dataset.choice === choice) ?? choices[0];
    if (link) reveal(link);
    return link?.focus();
  }
  const row = links("[data-row]").find((link) => link.href === history.state?.row);
  if (row) reveal(row);
  row?.focus({ preventScroll: true });
}

addEventListener("pageshow", restore);
addEventListener("pagerestored", restore);

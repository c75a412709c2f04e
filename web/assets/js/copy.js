// Buttons that copy the text in their data-copy attribute, or with data-copy-from the document at their data-path.

const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

const feedbackMilliseconds = 1500;

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the text reached the clipboard.
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers withhold the clipboard API from plain HTTP sites, which private installations often are.
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}

/**
 * @param {HTMLElement} button
 * @returns {Promise<boolean>}
 */
async function copyFor(button) {
  const { copy: text, path } = button.dataset;
  if (!path) return copy(text ?? "");
  const response = await fetch(path).catch(() => null);
  return response?.ok ? copy(await response.text()) : false;
}

document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-copy], [data-copy-from]");
  if (!(button instanceof HTMLElement)) return;
  const label = (button.dataset.label ??= button.textContent ?? "");
  const outcome = (await copyFor(button)) ? "Copied" : "Not copied";
  button.textContent = announcer.textContent = outcome;
  setTimeout(() => {
    button.textContent = label;
    announcer.textContent = "";
  }, feedbackMilliseconds);
});

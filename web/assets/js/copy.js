// Buttons that copy the text in their data-copy attribute.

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

document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-copy]");
  if (!(button instanceof HTMLElement)) return;
  const label = (button.dataset.label ??= button.textContent ?? "");
  const outcome = (await copy(button.dataset.copy ?? "")) ? "Copied" : "Not copied";
  button.textContent = announcer.textContent = outcome;
  setTimeout(() => {
    button.textContent = label;
    announcer.textContent = "";
  }, feedbackMilliseconds);
});

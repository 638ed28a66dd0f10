// What every screen does about a tap.

export function mindTaps() {
  document.addEventListener("click", ignoreSecondClick, { capture: true });
  document.addEventListener("toggle", revealOpened, { capture: true });
}

/**
 * Between the two halves of a double click, the next decision or the next row of a list can come under the pointer.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  if (
    event.detail > 1 &&
    event.target instanceof Element &&
    event.target.closest(".action, li button, .notice button")
  ) {
    event.stopPropagation();
  }
}

/**
 * What a summary opens may begin below the foot of the window.
 * @param {Event} event
 */
function revealOpened({ target }) {
  const tapped =
    target instanceof HTMLDetailsElement && target.open && target.contains(document.activeElement);
  if (tapped) target.scrollIntoView({ block: "nearest" });
}

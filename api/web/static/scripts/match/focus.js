// Getting from one decision to the next, by keyboard or by mouse.

/**
 * An answered prompt takes the keyboard's focus away with it. The ticker holds it until the next one comes,
 * and on a small screen the window follows.
 * @param {HTMLElement} root
 */
export function keepFocus(root) {
  const focused = document.activeElement;
  /** @type {HTMLElement | null} */
  const holder = root.querySelector(".ticker");
  /** @type {HTMLElement | null} */
  const prompt = root.querySelector(".prompt");
  const next = prompt ?? holder;
  const spent = focused?.matches(".pace .skip") && prompt;
  const unclaimed = spent || focused === root || focused === holder || !root.contains(focused);
  if (!unclaimed || !next || next === focused) return;
  next.focus({ preventScroll: true });
  // Somebody who has just arrived should see the scoreboard first.
  if (focused === root) return;
  // News of a missed goal is above the prompt, and must not be scrolled past.
  (root.querySelector(".bulletin:has(.missed)") ?? next).scrollIntoView({ block: "nearest" });
}

/**
 * The next decision can come between the two halves of a double click, and must not be answered by the second.
 * @param {MouseEvent} event
 */
export function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest(".action")) {
    event.stopPropagation();
  }
}

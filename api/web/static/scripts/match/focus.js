// Getting from one decision to the next, by keyboard or by mouse.

/**
 * An answered prompt takes the keyboard's focus away with it. The ticker holds it until the next one comes.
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
}

// The tab's title: any news first, since a narrow tab shows only its start.

let screen = "";
let news = "";

/** @param {string} title the screen's own */
export function setTitle(title) {
  screen = title;
  draw();
}

/** @param {string} headline */
export function setHeadline(headline) {
  news = headline;
  draw();
}

function draw() {
  document.title = [news, screen, "Touchline"].filter(Boolean).join(" · ");
}

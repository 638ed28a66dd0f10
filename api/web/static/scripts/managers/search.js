// Finding an account by its name or handle.

import { parseAddress, profileLink } from "../addresses.js";
import { getPages, sleep, withQuery } from "../api/client.js";
import { h, render } from "../ui/dom.js";
import { changed, field, submitted } from "../ui/fields.js";
import { nameplate } from "../ui/nameplate.js";
import { report } from "../ui/notices.js";
import { setTitle } from "../ui/title.js";

const PAGE = 20;
const TYPING_MILLISECONDS = 200;

/**
 * @param {Stage} stage
 * @param {string} initial
 */
export async function searchScreen({ root, signal }, initial) {
  let text = initial;
  let most = PAGE;

  async function search() {
    const asked = text;
    const found = await getPages(withQuery("v1/managers", { q: asked }), most, { signal });
    if (asked === text) draw(found);
  }

  const oninput = changed(async (typed) => {
    [text, most] = [typed, PAGE];
    await sleep(TYPING_MILLISECONDS);
    // A link to a profile changes the address a moment before this screen hears that it has been left.
    if (typed !== text || signal.aborted || parseAddress(location.hash).id) return;
    history.replaceState(null, "", withQuery("#/managers", { q: text }));
    search().catch(report);
  });

  function showMore() {
    most *= 4;
    search().catch(report);
  }

  /** @param {Page<Manager>} found */
  function draw({ items, next }) {
    const input = h("input", { type: "search", maxlength: 80, defaultValue: initial, oninput });
    render(
      root,
      h(
        "section.panel.stack.narrow",
        h("h1", "Managers"),
        h("form", { role: "search", onsubmit: submitted(() => {}) }, field("Name or handle", input)),
        h(
          "p.note",
          { role: "status" },
          items.length > 0
            ? "A profile has the manager’s record, and a way to send a challenge."
            : "Nobody was found.",
        ),
        h("ul.entries", items.map(row)),
        next !== null && h("button.quiet", { onclick: showMore }, "Show more"),
      ),
    );
  }

  setTitle("Managers");
  await search();
}

/** @param {Manager} manager */
function row(manager) {
  return h(
    "li",
    { key: manager.id },
    h("a", { href: profileLink(manager.handle) }, nameplate(manager, { linked: false })),
  );
}

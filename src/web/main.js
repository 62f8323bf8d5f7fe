// Shows the view that the address names.

import { readAddress } from "./address.js";
import { find } from "./dom.js";
import { MagicView } from "./magic-view.js";
import { ReferenceView } from "./reference-view.js";
import { SlidingView } from "./sliding-view.js";

const VIEWS = [
  { name: "sliding", title: "Sliding puzzle", View: SlidingView },
  { name: "magic", title: "Magic board", View: MagicView },
  { name: "api", title: "API reference", View: ReferenceView },
].map(({ name, title, View }) => {
  const root = find(document, `#${name}-view`, HTMLElement);
  const link = find(document, `.masthead a[href="#${name}"]`, HTMLElement);
  return { name, title, root, link, view: new View(root) };
});

/** @param {boolean} isPageLoad */
function showAddress(isPageLoad) {
  const address = readAddress(location.hash);
  const chosen = VIEWS.find(({ name }) => name === address.view) ?? VIEWS[0];
  for (const { view } of VIEWS) view.leave();
  for (const { root, link } of VIEWS) {
    root.hidden = root !== chosen.root;
    link.ariaCurrent = root.hidden ? null : "page";
  }
  document.title = `${chosen.title} · taquin`;
  scrollTo(0, 0);
  chosen.view.enter(address.fields, isPageLoad);
}

// Unlike hashchange, popstate also comes between two entries of one address.
history.scrollRestoration = "manual";
addEventListener("popstate", () => showAddress(false));
showAddress(true);

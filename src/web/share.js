// The card with the last request as a curl line, and a link to the puzzle as it was dealt.

import { copyOnPress } from "./clipboard.js";
import { curlLine } from "./curl.js";
import { fill, fillFromTemplate, part } from "./dom.js";
import { shorten } from "./words.js";

const MAX_SHOWN_LENGTH = 260;

export class Share {
  #root;
  #curl = "";
  #link = "";

  /**
   * @param {HTMLElement} root
   * @param {() => void} onFollow for a click that would open the link in this tab
   */
  constructor(root, onFollow) {
    this.#root = root;
    fillFromTemplate(root, "share-template");
    copyOnPress(root, "copy-curl", () => this.#curl);
    copyOnPress(root, "copy-link", () => this.#link);
    part(root, "link").addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      onFollow();
    });
  }

  /** Hides the card until there is a link again. */
  clear() {
    this.#root.hidden = true;
  }

  /** @param {{route: string, body: string}} [request] */
  showRequest(request) {
    this.#curl = request ? curlLine(request.route, request.body) : "";
    fill(part(this.#root, "curl"), shorten(this.#curl, MAX_SHOWN_LENGTH));
  }

  /** @param {string} address from "#" on */
  showLink(address) {
    this.#root.hidden = false;
    this.#link = new URL(address, location.href).href;
    part(this.#root, "link").setAttribute("href", this.#link);
    fill(part(this.#root, "link"), shorten(this.#link, MAX_SHOWN_LENGTH));
  }
}

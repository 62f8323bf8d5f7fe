// The card with the last request as a curl line and a link to the board. The address bar follows
// the link, so that reloading keeps the board.

import { copyOnPress } from "./clipboard.js";
import { curlLine } from "./curl.js";
import { fill, fillFromTemplate, part } from "./dom.js";
import { shorten } from "./words.js";

const MAX_SHOWN_LENGTH = 260;
/** Browsers refuse to change the address many times a second. */
const SETTLE_MS = 250;

export class Share {
  #root;
  #getAddress;
  #curl = "";
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {() => string} getAddress of the board as it stands, from "#" on
   */
  constructor(root, getAddress) {
    this.#root = root;
    this.#getAddress = getAddress;
    fillFromTemplate(root, "share-template");
    copyOnPress(root, "copy-curl", () => this.#curl);
    copyOnPress(root, "copy-link", () => this.#link());
  }

  /**
   * @param {string} route
   * @param {string} body
   */
  showRequest(route, body) {
    this.#curl = curlLine(route, body);
    fill(part(this.#root, "curl"), shorten(this.#curl, MAX_SHOWN_LENGTH));
  }

  boardChanged() {
    this.leaveAddress();
    this.#timer = setTimeout(() => {
      const link = this.#link();
      part(this.#root, "link").setAttribute("href", link);
      fill(part(this.#root, "link"), shorten(link, MAX_SHOWN_LENGTH));
      if (!this.#root.closest("[hidden]")) history.replaceState(null, "", link);
    }, SETTLE_MS);
  }

  /** Drops a pending change of the address. */
  leaveAddress() {
    clearTimeout(this.#timer);
  }

  #link() {
    return new URL(this.#getAddress(), location.href).href;
  }
}

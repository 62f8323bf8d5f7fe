// The image that the user plays with. It is never sent anywhere; the tab's storage keeps a small
// copy over a reload.

import { input, make, onPress, part } from "./dom.js";
import { jumpToTop } from "./jump.js";
import { recall, store } from "./storage.js";

/** @import { Notice } from "./notice.js" */

const KEY = "taquin image";
const MAX_SIDE_PX = 1200;

/**
 * @param {Blob} file
 * @returns {Promise<string>} a JPEG of it, in base 64
 */
async function shrink(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, MAX_SIDE_PX / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = make("canvas", { width: String(width), height: String(height) });
  const context = canvas.getContext("2d");
  if (context) context.fillStyle = "white";
  context?.fillRect(0, 0, width, height);
  context?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/jpeg", 0.85).split(",")[1];
}

/**
 * @param {HTMLElement} root
 * @param {Notice} notice
 * @param {(image?: ImageBitmap) => void} onChange
 */
export function offerOwnImage(root, notice, onChange) {
  /** @param {string} [jpeg] */
  const use = async (jpeg) => {
    store(KEY, jpeg);
    const bytes = Uint8Array.from(atob(jpeg ?? ""), (byte) => byte.charCodeAt(0));
    onChange(jpeg ? await createImageBitmap(new Blob([bytes])) : undefined);
    part(root, "remove-image").hidden = !jpeg;
  };
  const chooser = input(root, "image");
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    notice.clear();
    try {
      if (file) await use(await shrink(file));
      jumpToTop();
    } catch {
      notice.show("error", "This browser cannot read that file as an image. Try a JPEG or a PNG.");
    }
    chooser.value = "";
  });
  onPress(root, "choose-image", () => chooser.click());
  onPress(root, "remove-image", () => use());
  const kept = recall(KEY);
  if (kept) use(kept);
}

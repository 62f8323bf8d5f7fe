// Jumps to the top of the page, safely. The second tap of a double tap would land on whatever has
// come under the finger, so a press at the same place just after a jump is dropped.

const DOUBLE_TAP_MS = 700;
const SAME_PLACE_PX = 40;

let lastPress = { x: NaN, y: NaN };
/** Where the press was that made the page jump. */
let guardedPlace = lastPress;
let guardedUntilMs = 0;
let isDropping = false;

addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
  const isSamePlace = Math.hypot(x - guardedPlace.x, y - guardedPlace.y) < SAME_PLACE_PX;
  isDropping = isSamePlace && performance.now() < guardedUntilMs;
  lastPress = { x, y };
}, true);

for (const type of ["pointerdown", "mousedown", "pointerup", "click"]) {
  addEventListener(type, (event) => {
    // A click that a key makes counts no presses.
    const isByKey = type === "click" && event instanceof UIEvent && event.detail === 0;
    if (!isDropping || isByKey) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}

export function jumpToTop() {
  if (scrollY > 0) {
    guardedPlace = lastPress;
    guardedUntilMs = performance.now() + DOUBLE_TAP_MS;
  }
  scrollTo(0, 0);
}

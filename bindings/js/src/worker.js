// The worker in a browser.

import { serve } from "./engine.js";

// Browsers delay a repeated timer by 4 ms, but not a message.
const { port1, port2 } = new MessageChannel();

const takeOrder = serve({
  post: (report) => postMessage(report),
  readMessages: () => new Promise((resolve) => {
    port1.onmessage = () => resolve();
    port2.postMessage(null);
  }),
});
addEventListener("message", ({ data }) => takeOrder(data));

// Rasterises art for the page, so that no frame waits for it. The first message is the game's module.

import { initSync, rasterise } from "./safari_ride.js";

onmessage = ({ data: module }) => {
  initSync({ module });
  onmessage = ({ data: request, ports: [port] }) => {
    const answer = rasterise(request);
    port.postMessage(answer, [answer.buffer]);
  };
};

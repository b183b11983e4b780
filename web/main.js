// Downloads the game, showing its progress, and starts it.

import { openFiles } from "./files.js";
import { end, openPage } from "./page.js";
import init, { start } from "./safari_ride.js";

// The file is gzipped WebAssembly, so it is small whether or not the server compresses.
async function download() {
  const response = await fetch("game.bin");
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const progress = document.querySelector("progress");
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  const wasm = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(wasm).arrayBuffer();
}

let failure = "unloaded";
try {
  const [bytes] = await Promise.all([download(), openFiles()]);
  failure = "unable";
  const module = await WebAssembly.compile(bytes);
  await init({ module_or_path: module });
  openPage(module);
  await start();
} catch (error) {
  end(failure, String(error));
}

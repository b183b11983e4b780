// What the page does for the game. The worker imports this too, so importing it touches nothing.

// The browser keeps these keys, and any that is pressed with Ctrl, Alt or Command.
const BROWSERS_KEYS = ["F5", "F6", "F12"];
const GAMEPAD_POLL_MS = 8;

let worker;
let stop;
let hasEnded = false;
let unfinished = 0;
let wantsFullscreen = false;

export const canvas = () => document.querySelector("canvas");
export const parameter = (name) => new URLSearchParams(location.search).get(name);
export const warn = (line) => console.warn(line);
export const hasHadAGesture = () => navigator.userActivation.hasBeenActive;
export const isFullscreen = () => Boolean(document.fullscreenElement);
export const browserName = () => navigator.userAgent;
export const displaySize = () => [screen.width, screen.height].map((side) => Math.round(side * devicePixelRatio));
export const showQuery = (query) => history.replaceState(null, "", location.pathname + query);

// Such as "nvidia ampere".
export function adapterFamily() {
  const info = canvas().getContext("webgpu")?.getConfiguration?.()?.device.adapterInfo;
  return [info?.vendor, info?.architecture].join(" ").trim() || "unknown";
}

export function openPage(module) {
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = (error) => end("fault", error.message ?? "The worker didn't start.");
  worker.postMessage(module);

  // The game sizes the canvas as it draws its first frame.
  new MutationObserver((_, observer) => {
    observer.disconnect();
    document.querySelector("main").hidden = !hasEnded;
    canvas().focus();
  }).observe(canvas(), { attributeFilter: ["height"] });
  canvas().addEventListener("webglcontextlost", () => end("lost", ""));

  // A page that the browser keeps for its Back button would come back with old copies of the files.
  addEventListener("pagehide", stopGame);
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  addEventListener("beforeunload", (event) => unfinished > 0 && !hasEnded && event.preventDefault());
  addEventListener("keydown", keepBrowsersKeys, { capture: true });
  addEventListener("keyup", enterFullscreen, { capture: true });
  addEventListener("pointerup", enterFullscreen, { capture: true });
  document.addEventListener("fullscreenchange", () => (wantsFullscreen = isFullscreen()));
}

function keepBrowsersKeys(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || BROWSERS_KEYS.includes(event.code)) event.stopPropagation();
}

// Until this work is done, the browser asks before it leaves the page.
export function holdOpenFor(work) {
  unfinished += 1;
  work.finally(() => (unfinished -= 1));
}

export function onStop(callback) {
  stop = callback;
}

function stopGame() {
  const once = stop;
  stop = undefined;
  once?.();
}

// Stops the game, which saves as it ends, and shows the first reason that is given.
export function end(why, detail) {
  if (hasEnded) return;
  hasEnded = true;
  setTimeout(stopGame);
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== why;
  document.getElementById("detail").textContent = detail;
  document.querySelector("main").hidden = false;
  canvas().hidden = true;
}

// Shows one of the notices that the game can go on under.
export function notify(which) {
  const aside = document.querySelector("aside");
  for (const notice of aside.querySelectorAll("p")) notice.hidden = notice.id !== which;
  aside.hidden = false;
  aside.querySelector("button").onclick = () => {
    aside.hidden = true;
    canvas().focus();
  };
}

export function download(name, contents) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([contents]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// A timer would take 4 ms or more.
const paused = [];
let channel;
export function pause() {
  channel ??= new MessageChannel();
  channel.port1.onmessage = () => paused.shift()();
  channel.port2.postMessage(null);
  return new Promise((resume) => paused.push(resume));
}

export function rasterise(request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((answer) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      answer(data);
    };
  });
}

export function whileGamepadsAreConnected(poll) {
  let timer;
  const update = () => {
    clearInterval(timer);
    poll();
    if (navigator.getGamepads?.().some(Boolean)) timer = setInterval(poll, GAMEPAD_POLL_MS);
  };
  addEventListener("gamepadconnected", update);
  addEventListener("gamepaddisconnected", update);
  setTimeout(update);
}

export function setFullscreen(fullscreen) {
  wantsFullscreen = fullscreen;
  if (fullscreen) enterFullscreen();
  else if (isFullscreen()) document.exitFullscreen();
}

// A browser allows it only just after a key or a click, so it may have to wait for the next.
async function enterFullscreen() {
  if (!wantsFullscreen || isFullscreen() || !navigator.userActivation.isActive) return;
  try {
    await document.documentElement.requestFullscreen();
    // Where this exists, Esc opens the menu, and holding it leaves full screen.
    await navigator.keyboard?.lock(["Escape"]);
  } catch (error) {
    warn(String(error));
  }
}

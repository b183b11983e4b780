// The game in a real browser. It needs `scripts/web --build` and a release build of the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PNG } from "pngjs";

import { TARGET, difference, launch, until } from "./harness.js";

const SETTINGS = "config/settings.toml";
const down = (rows) => "ArrowDown ".repeat(rows);
// From the title menu.
const OPEN_ALBUM = `${down(5)}Enter`;
const OPEN_SETTINGS = `${down(6)}Enter`;
const TURN_IT_UP = `${OPEN_SETTINGS} ${down(4)}ArrowRight`;

const program = (...args) => execFileSync(`${TARGET}/release/safari-ride`, args, { maxBuffer: 1 << 26 });
const metresRidden = async (game) => JSON.parse((await game.saved("data/logbook.json")) || "{}").camp?.metres ?? 0;

async function downloaded(page, action, { repeats = false } = {}) {
  let download;
  page.once("download", (begun) => (download = begun));
  await action();
  await until("it downloads", () => download ?? (repeats && action().then(() => download)));
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

// Rides a safari for some metres. Pausing saves the place.
async function rideOn(game, throttle, pause) {
  const start = await metresRidden(game);
  await until("the bike moves", async () => {
    await throttle();
    await pause();
    const hasMoved = (await metresRidden(game)) > start + 5;
    if (!hasMoved) await pause();
    return hasMoved;
  });
}

const rideByKeys = (game) => rideOn(game, () => game.page.keyboard.press("w", { delay: 3000 }), () => game.press("Escape"));

// It pauses first, so that the picture doesn't depend on how long the camera takes to rise.
async function photographThePig(game) {
  await game.ride("?tour&step=1020");
  await game.press("Space c");
  await game.page.waitForTimeout(2000);
  await game.press("f");
}

function pauseAtTheFirstFrame() {
  new MutationObserver((changes, observer) => {
    const canvas = changes.find(({ target }) => target.tagName === "CANVAS")?.target;
    if (canvas) observer.disconnect();
    canvas?.dispatchEvent(new KeyboardEvent("keydown", { code: "Space", key: " " }));
  }).observe(document, { subtree: true, attributeFilter: ["height"] });
}

test("the whole site is under 6 MB compressed", () => {
  const sizes = readdirSync(`${TARGET}/web`).map((name) => gzipSync(readFileSync(`${TARGET}/web/${name}`)).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 6e6);
});

test("a tour's steps are those of the desktop, to the bit", async (t) => {
  const { page, address } = await launch(t, "webgl2");
  for (const road of [{}, { seed: "1" }, { seed: "7", time: "05:30", weather: "storm" }]) {
    const { bytes } = await downloaded(page, () => page.goto(`${address}?trace&${new URLSearchParams(road)}`));
    const expected = program("trace", ...Object.entries(road).map(([name, value]) => `--${name}=${value}`));
    assert.ok(expected.length > 500_000 && bytes.equals(expected), JSON.stringify(road));
  }
});

for (const graphics of ["webgl2", "webgpu"]) {
  test(`${graphics}: a link's road, hour and weather look as they do on the desktop`, async (t) => {
    const game = await launch(t, graphics, { before: pauseAtTheFirstFrame, viewport: { width: 320, height: 200 } });
    await game.ride();
    await game.page.evaluate(async (path) => (await import("./files.js")).write(path, new TextEncoder().encode('hud = "off"')), SETTINGS);
    await until("the HUD is off", () => game.saved(SETTINGS));
    const shot = (...flags) => PNG.sync.read(program("shot", "--size=320x200", "--step=600", "--out=-", ...flags));
    for (const quality of ["low", "high"]) {
      await game.ride(`?seed=7&time=17:20&weather=cloudy&step=600&quality=${quality}&utm_source=x`);
      await game.page.waitForTimeout(4000);
      assert.ok(await game.page.evaluate((kind) => Boolean(document.querySelector("canvas").getContext(kind)), graphics));
      const picture = await game.screenshot(quality);
      const same = difference(picture, shot("--seed=7", "--time=17:20", "--weather=cloudy", `--quality=${quality}`));
      assert.ok(same < 5 && 4 * same < difference(picture, shot("--seed=7", "--time=12:00")), `${quality}: ${same}`);
    }
    game.assertNoFaults();
  });

  test(`${graphics}: a photograph survives a reload, and downloads`, async (t) => {
    const game = await launch(t, graphics);
    await photographThePig(game);
    await until("it is in the guide", async () => (await game.saved("data/guide.json")).includes("photographs/pig-"));
    await game.ride();
    await game.press(`${OPEN_ALBUM} ArrowDown`);
    const { name, bytes } = await downloaded(game.page, () => game.press("Enter"));
    const { width, height, data } = PNG.sync.read(bytes);
    assert.match(name, /^pig-\d+\.png$/);
    assert.deepEqual([width, height], [1920, 1200]);
    const levels = new Set(data).size;
    assert.ok(levels > 200, `${levels} levels`);
    await game.screenshot("album");
    game.assertNoFaults();
  });

  test(`${graphics}: the menu runs the benchmark, and its report downloads`, async (t) => {
    const game = await launch(t, graphics);
    await game.ride("?frames=2&runs=1&warmup=1&quality=low");
    await game.press(`${OPEN_SETTINGS} ${down(9)}Enter Enter ArrowDown`);
    const { bytes } = await downloaded(game.page, () => game.press("Enter"), { repeats: true });
    for (const scene of ["ride", "forest", "herd", "fill", "draws", "terrain", "migration"]) assert.ok(bytes.includes(scene), scene);
    assert.match(bytes.toString(), /<title>Safari Ride frame times[^]*data:image\/jpeg/);
    assert.match(bytes.toString(), /safari-ride bench --quality=low --frames=2 --runs=1 --warmup=1/);
    assert.match(bytes.toString(), /swiftshader/i);
    await game.screenshot("benchmark");
    game.assertNoFaults();
  });

  test(`${graphics}: a lost GPU gets a message, and the safari goes on after a reload`, async (t) => {
    const game = await launch(t, graphics);
    await game.ride();
    await game.press("Enter");
    await rideByKeys(game);
    const metres = await metresRidden(game);
    await game.press("Escape");
    await game.page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context").loseContext();
      canvas.getContext("webgpu")?.getConfiguration().device.destroy();
    });
    await game.page.getByText("The graphics stopped working").waitFor();
    if (graphics === "webgpu") await game.page.getByText(/the device was lost \(.*[^.]\)\. Try again/).waitFor();
    await game.screenshot("lost");
    await game.ride();
    await game.press("Enter Escape");
    await game.screenshot("camp");
    assert.ok((await metresRidden(game)) >= metres);
    game.assertNoFaults();
  });
}

test("it shows its progress, and then fills the window at the display's density", async (t) => {
  const game = await launch(t, "webgl2", { viewport: null, scale: 2 });
  const network = await game.page.context().newCDPSession(game.page);
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: 1e6, uploadThroughput: -1 });
  await game.page.goto(game.address, { waitUntil: "commit" });
  await game.page.waitForFunction(() => Math.abs(document.querySelector("progress")?.position - 0.5) < 0.3);
  await game.screenshot("loading");
  await game.page.locator("main").waitFor({ state: "hidden" });
  const size = () => game.page.evaluate(() => [document.querySelector("canvas").width, 2 * innerWidth]);
  const [width, expected] = await size();
  assert.equal(width, expected);

  await game.press("F11");
  await game.page.waitForFunction(() => document.fullscreenElement);
  await until("the setting is saved", async () => (await game.saved(SETTINGS)).includes("fullscreen = true"));
  await until("it fills the display", async () => (await size())[0] === (await size())[1]);
  await game.screenshot("fullscreen");
  await game.page.waitForTimeout(2000);
  await game.page.evaluate(() => document.exitFullscreen());
  await until("the setting follows the browser", async () => (await game.saved(SETTINGS)).includes("fullscreen = false"));
  game.assertNoFaults();
});

test("the mouse starts a safari, which has sound, and leaving the page saves the place", async (t) => {
  const before = () => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...args) {
      globalThis.wasHeard ||= this.context.state === "running" && this.buffer.getChannelData(0).some((it) => it > 0.01);
      start.apply(this, args);
    };
  };
  const game = await launch(t, "webgl2", { before });
  await game.ride();
  await game.press("F3");
  await game.screenshot("title");
  await game.page.mouse.move(80, 103);
  await game.page.mouse.click(80, 104, { delay: 500 });
  await game.page.keyboard.press("w", { delay: 10_000 });
  await game.page.waitForFunction(() => globalThis.wasHeard);
  assert.equal(await metresRidden(game), 0);
  await game.ride();
  assert.ok((await metresRidden(game)) > 0);
  game.assertNoFaults();
});

test("a made-up gamepad works the menu and the throttle", async (t) => {
  const game = await launch(t, "webgl2");
  await game.ride();
  await game.page.evaluate(() => {
    const values = (globalThis.padButtons = Array(17).fill(0));
    const pad = { id: "A pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [{ ...pad, buttons: values.map((value) => ({ value, pressed: value > 0 })) }];
    dispatchEvent(new Event("gamepadconnected"));
  });
  const hold = async (button, time) => {
    for (const value of [1, 0]) {
      await game.page.evaluate(([button, value]) => (globalThis.padButtons[button] = value), [button, value]);
      await game.page.waitForTimeout(value ? time : 700);
    }
  };
  const [A, RIGHT_TRIGGER, START] = [0, 7, 9];
  await hold(A, 700);
  await rideOn(game, () => hold(RIGHT_TRIGGER, 3000), () => hold(START, 700));
  game.assertNoFaults();
});

test("leaving while a photograph is being saved asks first", async (t) => {
  const game = await launch(t, "webgl2");
  await game.ride("?tour&step=1000");
  await game.press("c");
  await game.page.evaluate(() => setInterval(() => {
    globalThis.hasAsked ||= !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  }));
  await game.page.waitForTimeout(2000);
  await game.page.evaluate(() => (globalThis.hasAsked = false));
  await game.press("f");
  await game.page.waitForFunction(() => globalThis.hasAsked);
  await until("it is in the guide", async () => (await game.saved("data/guide.json")).includes("photographs/pig-"));
  await game.page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
});

test("the address follows the road that is chosen", async (t) => {
  const game = await launch(t, "webgl2");
  await game.ride("?weather=mist&ride=false");
  await game.press(`${down(2)}Enter ArrowDown 7 Enter ${down(2)}ArrowRight`);
  await game.page.waitForURL("**/?seed=7&landscape=wetland&weather=mist");
  await game.ride(new URL(game.page.url()).search);
  await game.screenshot("shared");
  game.assertNoFaults();
});

test("two tabs keep each other's changes", async (t) => {
  const game = await launch(t, "webgl2");
  await game.ride();
  await game.press(OPEN_SETTINGS);
  const other = await game.page.context().newPage();
  await other.goto(game.address);
  await other.locator("main").waitFor({ state: "hidden" });
  for (const key of TURN_IT_UP.split(" ")) await other.keyboard.press(key);
  await until("one is saved", async () => (await game.saved(SETTINGS)).includes("volume = 80"));
  await other.close();
  await game.press(`${down(5)}ArrowRight`);
  await until("both are", async () => /volume = 80\nunits = "imperial"/.test(await game.saved(SETTINGS)));
});

test("what a link holds stays text", async (t) => {
  const { page, address, screenshot, assertNoFaults } = await launch(t, "webgl2");
  await page.goto(`${address}?weather=${encodeURIComponent("<img src=x onerror=alert(1)>")}`);
  await page.getByText("This link has a mistake").waitFor();
  assert.match(await page.locator("#detail").innerText(), /<img src=x onerror=alert\(1\)>[^]*rain/);
  assert.equal(await page.locator("img").count(), 1);
  await screenshot("link");
  assertNoFaults();
});

test("a browser that can't draw it says so", async (t) => {
  const { page, address, screenshot } = await launch(t, "none");
  await page.goto(address);
  await page.getByText("This browser can't draw the game").waitFor();
  await screenshot("unable");
});

test("with storage blocked it says so, and a photograph still downloads", async (t) => {
  const before = () => (indexedDB.open = () => { throw new DOMException("Denied", "SecurityError"); });
  const game = await launch(t, "webgl2", { before });
  await photographThePig(game);
  await game.page.getByText("This browser blocks storage").waitFor();
  await game.page.getByRole("button", { name: "OK" }).click();
  await game.press(`Escape ${down(5)}`.trim());
  await downloaded(game.page, () => game.press("Enter ArrowDown Enter Escape"), { repeats: true });
  game.assertNoFaults();
});

test("with storage full it says so, keeps what was saved, and saves again when there is room", async (t) => {
  const game = await launch(t, "webgl2");
  const devtools = await game.page.context().newCDPSession(game.page);
  const setQuota = (quotaSize) => devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(game.address).origin, quotaSize });
  await setQuota(200_000);
  await game.ride();
  await game.press(TURN_IT_UP);
  await until("it is saved", async () => (await game.saved(SETTINGS)).includes("volume = 80"));
  await photographThePig(game);
  await game.page.getByText("This browser's storage is full").waitFor();
  await game.screenshot("full");
  assert.match(await game.saved(SETTINGS), /volume = 80/);

  await setQuota(1e9);
  await game.press("F11");
  await until("the guide is saved", async () => (await game.saved("data/guide.json")).includes("photographs/pig-"));
  await game.ride();
  await game.press(`${OPEN_ALBUM} ArrowDown`);
  assert.match((await downloaded(game.page, () => game.press("Enter"))).name, /^pig-/);
});

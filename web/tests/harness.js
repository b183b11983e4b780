// Serves target/web, and opens it in Chromium with no GPU. WebGPU needs a display, such as Xvfb.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFile, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const TARGET = fileURLToPath(new URL("../../target", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE_MS = 180_000;

const WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const WEBGPU = ["--enable-unsafe-webgpu", "--ignore-gpu-blocklist", "--enable-features=Vulkan", "--use-vulkan=swiftshader"];
const GRAPHICS = { webgl2: WEBGL, webgpu: [...WEBGL, ...WEBGPU], none: ["--disable-gpu", "--disable-3d-apis"] };

// It is served from a folder, as a host may do.
async function serve(test) {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace("/ride/", "") || "index.html";
    readFile(`${TARGET}/web/${name}`, (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
      response.end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/ride/`;
}

// Opens a browser for one test. `before` runs in each page ahead of the game.
export async function launch(test, graphics, { before, scale = 1, ...options } = {}) {
  const address = await serve(test);
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const args = [...GRAPHICS[graphics], `--force-device-scale-factor=${scale}`, "--window-size=500,400"];
  const browser = await chromium.launch({ executablePath, headless: false, args });
  test.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 480, height: 300 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  const faults = [];
  context.on("request", (request) => request.url().startsWith(address) || faults.push(`fetched ${request.url()}`));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));

  return {
    page,
    address,
    assertNoFaults: () => assert.deepEqual(faults, []),
    async ride(query = "") {
      await page.goto(address + query);
      await page.locator("#loading").waitFor({ state: "hidden" });
      assert.ok(await page.locator("main").isHidden(), await page.locator("main").innerText());
    },
    async press(keys) {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    },
    // It is kept in target/screenshots, to look at.
    async screenshot(name) {
      const png = await page.screenshot();
      mkdirSync(`${TARGET}/screenshots`, { recursive: true });
      writeFileSync(`${TARGET}/screenshots/${graphics}-${name}.png`, png);
      return PNG.sync.read(png);
    },
    // The text of a file that has reached the browser's storage, or "".
    saved: (path) => page.evaluate(readSaved, path),
  };
}

async function readSaved(path) {
  const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await outcome(indexedDB.open("safari-ride"));
  const file = await outcome(database.transaction("files").objectStore("files").get(path));
  database.close();
  return new TextDecoder().decode(file?.contents);
}

export async function until(what, condition) {
  for (const start = Date.now(); !(await condition()); await sleep(250)) {
    assert.ok(Date.now() - start < PATIENCE_MS, `it never came about that ${what}`);
  }
}

// The mean difference between two pictures' channels, from 0 to 255.
export function difference(one, other) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  return one.data.reduce((sum, value, index) => sum + Math.abs(value - other.data[index]), 0) / (one.data.length * 0.75);
}

// A real browser, and a plain static server.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import puppeteer from "puppeteer-core";
import { picture, run, until } from "./tools.js";

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
/** WebGPU and WebGL2 on a machine with no GPU. */
const SOFTWARE_GPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-webgpu-adapter=swiftshader",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
];

export function launch(browser = "chrome") {
  const program = browser === "chrome" ? "chromium" : "firefox-esr";
  const executablePath = run("sh", ["-c", `command -v ${program}`]).stdout.trim();
  const flags = [...QUIET, ...SOFTWARE_GPU, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return puppeteer.launch({ browser, executablePath, args: browser === "chrome" ? flags : [], protocolTimeout: 0 });
}

/** Serves a folder under a subfolder, with no header but the type of pages and scripts. Gives its address. */
export async function host(context, folder) {
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace("/some/where/", "") || "index.html";
    const type = { ".html": "text/html", ".js": "text/javascript" }[path.extname(name)];
    fs.readFile(path.join(folder, name), (error, bytes) => {
      response.writeHead(error ? 404 : 200, type && { "Content-Type": type }).end(bytes);
    });
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/some/where/`;
}

/** A new tab, with its console's lines. `prepare` runs in the page before the page's own scripts. */
export async function visit(context, browser, address, { prepare, ...viewport } = {}) {
  const [page, lines] = [await browser.newPage(), []];
  context.after(() => page.isClosed() || page.close());
  page.on("console", (message) => lines.push(message.text()));
  await page.setViewport({ width: 640, height: 480, ...viewport });
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.goto(address, { timeout: 0 });
  const data = () => page.evaluate(() => ({ ...document.body.dataset }));
  const words = () => page.evaluate(() => document.body.innerText);
  return Object.assign(page, {
    lines,
    data,
    words,
    /** Waits for a line of the console, and forgets it and those before it. */
    async prints(wanted) {
      const isIt = (line) => (wanted instanceof RegExp ? wanted.test(line) : line === wanted);
      await until(async () => lines.some(isIt) || (await data()).state === "failed", lines, 60);
      assert.ok(lines.some(isIt), `no ${wanted} in ${lines.join("\n")}\n${await words()}`);
      return lines.splice(0, lines.findIndex(isIt) + 1).at(-1);
    },
    /** Waits for one of the page's states. */
    async becomes(wanted, seconds = 120) {
      const hasSettled = async () => [wanted, "failed", "ended"].includes((await data()).state);
      await until(hasSettled, lines, seconds);
      assert.equal((await data()).state, wanted, `${await words()}\n${lines.join("\n")}`);
    },
    look: async () => picture(await page.screenshot()),
  });
}

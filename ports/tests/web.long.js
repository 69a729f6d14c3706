// The shipped web runtime: every Lua suite, the example games' recordings, and Firefox.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { host, launch, visit } from "./browser.js";
import { GAMES, checkedRecording, distance, pack, releasedGames, start, suites, tool, until } from "./tools.js";

const [browser, released] = [await launch(), releasedGames()];
after(() => browser.close());

for (const folder of suites()) {
  test(`the suite ${path.basename(folder)} passes in Chromium`, async (context) => {
    const address = await start(context, tool, ["serve", folder, "--port", "0"]).line(/^http/);
    const page = await visit(context, browser, `${address}?test`);
    await page.becomes("ended", 900);
    assert.equal((await page.data()).status, "0", page.lines.filter((line) => !line.endsWith("... ok")).join("\n"));
    context.diagnostic(page.lines.at(-1));
  });
}

async function replay(context, within, name, recording = checkedRecording(name), state = "ended") {
  const site = pack(path.join(released, name), "web", "site");
  fs.writeFileSync(path.join(site, "run.rec"), recording);
  const page = await visit(context, within, `${await host(context, site)}?replay=run.rec&headless`);
  await page.becomes(state, 300);
  assert.deepEqual(
    page.lines.filter((line) => line.includes("not checked")),
    [],
  );
  return page;
}

for (const name of GAMES) {
  test(`${name} replays in Chromium with every hash equal`, (context) => replay(context, browser, name));
}

test("a replay that drifts says so", async (context) => {
  const page = await replay(context, browser, "adventure", checkedRecording("platformer"), "failed");
  assert.match(await page.words(), /the replay drifts at tick 0/);
});

test("Foxfire replays and plays in Firefox", async (context) => {
  const firefox = await launch("firefox");
  await replay(context, firefox, "platformer");
  const page = await visit(
    context,
    firefox,
    await host(context, pack(path.join(released, "platformer"), "web", "site")),
  );
  context.after(() => firefox.close());
  await page.becomes("playing");
  const title = await page.look();
  await page.keyboard.press("Enter", { delay: 200 });
  await page.keyboard.down("ArrowRight");
  await until(async () => distance(await page.look(), title) > 200);
  await page.becomes("playing");
});

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { MATE_IN_ONE, RETI, server, visit } from "./browser.ts";

const FRAME = { viewport: { width: 400, height: 820 } };

test("an embedded exercise is solved, and nothing is stored", async () => {
  const tab = await visit(`/embed?fen=${MATE_IN_ONE}&goal=win`, FRAME);
  expect(await tab.text("#title")).toBe("Win with White");
  await tab.expectAccessible();
  await tab.move("h1h8");
  expect(await tab.page.getAttribute("#feedback", "class")).toContain("good");
  expect(await tab.page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie])).toEqual([
    0,
    0,
    "",
  ]);
});

test("an embedded game is stepped through, and played on from any move", async () => {
  const tab = await visit(`/embed?fen=${RETI}&moves=Kg7,h4&ply=0`, FRAME);
  await tab.expectAccessible();
  await tab.press("Next move");
  expect(await tab.text("#title")).toBe("Black to move");
  await tab.press("Previous move");
  await tab.move("h8h7");
  expect(await tab.text("#message")).toMatch(/^Kh7 – blunder: Kg7 was better\. .*Réti.* White loses the pawn\.$/);
  expect(await tab.text("#moves")).toMatch(/^1\. Kh7 \S+$/);
  await tab.press("Start again");
  expect(await tab.text("#moves")).toBe("1. Kg7 h4");
});

test.each([400, 640])("a game fits into a frame of the manual's height that is %i pixels wide", async (width) => {
  const { page } = await visit("/embed?moves=e4,e5,Nf3", { viewport: { ...FRAME.viewport, width } });
  await page.waitForSelector("#moves");
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(FRAME.viewport.height);
});

test("without parameters it is the exercise of the day", async () => {
  const tab = await visit("/embed", FRAME);
  const { fen } = await (await fetch(`${server.url}/exercise?seed=today`)).json();
  expect([await tab.text("#subtitle"), await tab.pieces()]).toEqual([
    "The endgame of the day",
    expect.stringContaining(fen.includes(" w ") ? "white to move" : "black to move"),
  ]);
  expect(tab.requests[0]).toEqual({ route: "exercise", seed: "today" });
});

test("another site may frame the board, but not the trainer", async () => {
  const html = `<iframe src="${server.url}/embed?fen=${RETI}"></iframe><iframe src="${server.url}/"></iframe>`;
  const blog = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
  await once(blog.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void blog.close());
  const { context } = await visit("/health");
  const other = await context.browser().newContext();
  onTestFinished(() => other.close());
  const page = await other.newPage();
  await page.goto(`http://127.0.0.1:${blog.address().port}/`);
  const [embedded, trainer] = page.frames().slice(1);
  await embedded.waitForSelector("#board");
  expect(await trainer.locator("#app").count()).toBe(0);
});

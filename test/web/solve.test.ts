import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../bench/built.ts";
import { hasNginx, startClub } from "../support/nginx.ts";
import { scratchFolder } from "../support/run.ts";
import { PHONE, RETI, visit } from "./browser.ts";

const LUCENA = "1K1k4/1P6/8/8/8/8/r7/2R5_w_-_-_0_1";

async function serverWithoutTables(environment = {}) {
  const folder = scratchFolder();
  const server = await startServer({ TABLES_PATH: folder, ...environment });
  onTestFinished(server.stop);
  return { ...server, folder, link: `${server.url}/#token=${server.token}` };
}

const offers = (tab, words) => tab.page.locator(".tables-offer", { hasText: words }).waitFor();

test("one click leads from the first screen to a graded move in an ending of five pieces", async () => {
  const { url, link, token, folder } = await serverWithoutTables();
  const urls = [];
  const tab = await visit(link, PHONE, async (context) => context.on("request", (request) => urls.push(request.url())));
  await tab.press("Train");
  await tab.page.selectOption("select", "other");
  await tab.page.getByPlaceholder("KRP v KR").fill("KQQQ v K");
  await tab.press("New exercise");
  await offers(tab, /no tables for three queens against king.*about \d+ seconds and [\d.]+ MB of disk space/);
  expect(await tab.sees(".tables-offer")).toBe(true);
  await tab.expectAccessible();
  expect(readdirSync(folder)).toEqual([]);

  await tab.press("Solve this ending");
  await offers(tab, "Solving three queens");
  await tab.page.reload();
  await tab.page.locator("#board").waitFor({ timeout: 280_000 });
  const fen = /fen=([^&]+)/.exec(tab.page.url())[1];
  const { move, source } = await (await fetch(`${url}/next-move?fen=${fen}`)).json();
  expect(source).toBe("solved");
  await tab.type(move.san);
  expect(await tab.text("#message")).toMatch(/is best|You won/);
  expect(urls.filter((sent) => sent.split("#")[0].includes(token))).toEqual([]);
}, 300_000);

test("the token leaves the address, and solving survives a reload and can be cancelled", async () => {
  const { link, token, folder } = await serverWithoutTables();
  const tab = await visit(`${link}&fen=${LUCENA}&goal=win`);
  await tab.press("Solve this ending");
  await offers(tab, /Solving rook and pawn against rook.*left/);
  expect(tab.page.url()).not.toContain(token);
  await tab.go("reload");
  await offers(tab, "Solving rook and pawn against rook");
  await tab.expectAccessible();
  await tab.press("Cancel");
  await offers(tab, "Solve this ending");
  expect(readdirSync(folder)).not.toContain("KRPvKR.lucena");
});

test("with the token of an earlier run the page asks for the link, and keeps its game when that is pasted", async () => {
  const { url, link } = await serverWithoutTables();
  const tab = await visit(`${url}/#token=0123abcd&fen=${LUCENA}&goal=win`);
  await tab.move("c1d1");
  await offers(tab, "open the link that npm start");
  const [address, pieces] = [tab.page.url(), await tab.pieces()];
  await tab.page.goto(link);
  await offers(tab, "Solve this ending");
  await tab.page.waitForURL(address);
  expect(await tab.pieces()).toBe(pieces);
});

test.each([`&fen=${LUCENA}&goal=win`, `&fen=${LUCENA}`])(
  "without a network it offers to solve too: %s",
  async (fields) => {
    const down = createServer((request) => request.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => down.close());
    await once(down, "listening");
    const { link } = await serverWithoutTables({ TABLEBASE_URL: `http://127.0.0.1:${down.address().port}` });
    const tab = await visit(link + fields);
    await offers(tab, "Solve this ending");
    expect(await tab.text("#feedback")).toContain("The online tables are not answering.");
  },
);

test("a move that is tried in a lesson brings the offer, with its button on a phone's screen", async () => {
  const { link } = await serverWithoutTables();
  const tab = await visit(`${link}&lesson=lucena`, PHONE);
  await tab.move("c1c2");
  await offers(tab, "Solve this ending");
  expect(await tab.sees(".tables-offer button")).toBe(true);
});

test("a file of progress does not hold the token", async () => {
  const { link, token } = await serverWithoutTables();
  const tab = await visit(link);
  expect(await tab.page.evaluate(() => JSON.stringify(localStorage))).toContain(token);
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("Save to a file")]);
  expect(readFileSync(await download.path(), "utf8")).not.toContain(token);
});

test("tables that do not answer are not asked again and again", async () => {
  const { link, folder } = await serverWithoutTables();
  writeFileSync(join(folder, "KQQQvK.lucena"), "damaged");
  const tab = await visit(`${link}&fen=8/8/8/4k3/8/8/8/QQQ1K3_b`);
  await offers(tab, "lucena tables verify");
  expect(tab.requests.length).toBeLessThanOrEqual(4);
});

test("an ending of six pieces is downloaded, not solved", async () => {
  await offers(await visit("/#fen=1K1k4/1P6/8/8/8/P7/r7/2R5_w"), "run lucena tables pull KRPPvKR in a terminal");
});

test.skipIf(!hasNginx)("under a club's path prefix the page works, and names no command to a member", async () => {
  const { url } = await startClub();
  const tab = await visit(`${url}/#fen=${RETI}&goal=draw`);
  await tab.move("h8g7");
  expect(await tab.text("#message")).toMatch(/^Kg7 holds/);
  await tab.page.goto(`${url}/#fen=${LUCENA}`);
  await offers(tab, /^This site has no tables for rook and pawn against rook\.$/);
  await tab.page.setInputFiles("input[type=file]", {
    name: "a.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from("1. d4 *"),
  });
  await tab.page.waitForURL(/\/chess\/#.*d2d4/);
});

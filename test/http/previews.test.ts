import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { startServer } from "../../bench/built.ts";
import { freeReplyBytes } from "../../lib/quota/limits.ts";

const server = await startServer();
afterAll(server.stop);

const RETI = "7K/8/k1P5/7p/8/8/8/8_w";

async function previewOf(address) {
  const html = await (await fetch(server.url + address)).text();
  const tag = (name) => new RegExp(`property="og:${name}" content="([^"]*)"`).exec(html.slice(0, 2000))?.[1];
  return { html, title: tag("title"), image: tag("image")?.replaceAll("&#38;", "&") };
}

test.each([
  [`/?fen=${RETI}&moves=h8g7`, "Black to move", "lastMove=h8g7"],
  [`/?fen=${RETI}&moves=h8g7&ply=0`, "White to move", "fen=7K"],
  [`/embed?fen=${RETI}&goal=draw`, "White to play and draw", "fen=7K"],
  [`/embed?fen=${RETI}&goal=draw&hideGoal`, "White to play", "fen=7K"],
  ["/embed?moves=e4", "Black to move", "lastMove=e2e4"],
  ["/?ending=KRvKP&seed=3", "An endgame exercise", "ending=KRvKP&seed=3"],
  ["/?lesson=lucena", "An endgame lesson", "lesson=lucena"],
  ["/embed?seed=today", "The endgame of the day", "seed=20"],
])("%s has a preview whose picture loads", async (address, title, part) => {
  const preview = await previewOf(address);
  expect(preview).toMatchObject({ title, image: expect.stringContaining(part) });
  expect(preview.image.startsWith(`${server.url}/`)).toBe(true);
  expect((await fetch(preview.image)).headers.get("content-type")).toBe("image/png");
});

test("a damaged link still opens the trainer, and /embed says what is wrong", async () => {
  expect(await previewOf("/?fen=7K/8")).toMatchObject({ title: undefined, html: expect.stringContaining('id="app"') });
  expect(await (await fetch(`${server.url}/embed?fen=7K/8`)).json()).toMatchObject({ code: "malformed-fen" });
  const misspelt = await fetch(`${server.url}/embed?lesson=oposition`);
  expect(await misspelt.json()).toMatchObject({ status: 400, detail: expect.stringContaining("opposition") });
});

test.each(["/?lesson=", "/?seed=", `/?fen=${RETI}&orientation=`, "/embed?pgn=1.e4{"])(
  "markup after %s stays text",
  async (start) => {
    const markup = encodeURIComponent(`"><injected a='b'>$&`);
    const { html } = await previewOf(start + markup + (start.endsWith("{") ? "}" : ""));
    expect([html.includes('id="app"'), html.includes("<injected")]).toEqual([true, false]);
  },
);

test.each(["/", "/embed"])("%s is compressed, and small enough to load when the budget is spent", async (path) => {
  const response = await fetch(server.url + path);
  expect(response.headers.get("content-encoding")).toBe("gzip");
  expect(gzipSync(await response.text()).length).toBeLessThan(freeReplyBytes(path));
});

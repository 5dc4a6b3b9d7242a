import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { render } from "../../lib/index.ts";
import { PHONE, RETI, SIZES, server, visit } from "./browser.ts";

test.each(SIZES)("%s: the first screen says what to do, needs no request, under a strict policy", async (_, size) => {
  const tab = await visit("/", size);
  expect(tab.response.headers()["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'sha256-[^ ]+' 'self'; style-src( 'sha256-[^ ]+'){2};/,
  );
  expect(await tab.page.locator(".primary").allInnerTexts()).toEqual(["Start the course"]);
  expect([tab.requests, await tab.sees(".primary")]).toEqual([[], true]);
  await tab.expectAccessible();
});

test("it fits the narrowest phone", async () => {
  const tab = await visit("/", { ...PHONE, viewport: { width: 320, height: 568 } });
  for (const name of ["Start the course", "Practise", "Course", "Train", "Analyse", "Set up by hand"]) {
    await tab.press(name);
    expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  }
});

test.each([
  [`/#fen=${RETI}&moves=h8g7,h5h4&orientation=black`, "1. Kg7 h4", "black"],
  [`/?fen=${RETI}&moves=Kg7`, "1. Kg7", "black"],
  ["/?moves=e4,e5", "1. e4 e5", "white"],
])("a link of release 1.0 opens: %s", async (address, moves, side) => {
  const { page, text } = await visit(address);
  expect(await text("#moves")).toBe(moves);
  expect(await page.getAttribute("#board", "class")).toContain(`orientation-${side}`);
});

test("behind a path prefix, every request stays under it", async () => {
  const tab = await visit(`/stage/#fen=${RETI}&goal=draw`, undefined, (context) =>
    context.route("**/*", async (route) => {
      const url = route.request().url();
      if (!url.includes("/stage/")) return route.abort();
      return route.fulfill({ response: await route.fetch({ url: url.replace("/stage/", "/") }) });
    }),
  );
  await tab.move("h8g7");
  expect([await tab.text("#message"), tab.page.url()]).toEqual([
    expect.stringContaining("Kg7 holds."),
    `${server.url}/stage/#fen=${RETI}&goal=draw`,
  ]);
});

test("a copied board has coordinates and says whose move it is", async () => {
  const { page, press } = await visit(`/#fen=${RETI}&moves=h8g7&orientation=white`);
  const copied = async (name) => {
    await press(name);
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const board = await render({ fen: RETI, moves: "h8g7", orientation: "black" });
  await press("Flip");
  expect(await copied("Markdown")).toBe(`${board}\nBlack to move.\n`);
  expect(await copied("Link")).toBe(`${server.url}/?fen=${RETI}&moves=h8g7&orientation=black`);
  expect(await copied("Iframe")).toContain(`<iframe src="${server.url}/embed?fen=${RETI}&#38;moves=h8g7&#38;`);
  expect(await copied("FEN")).toBe("8/6K1/k1P5/7p/8/8/8/8 b - - 1 1");
  expect(await copied("PGN")).toContain("1. Kg7");

  await page.evaluate(() => {
    const { fillText } = OffscreenCanvasRenderingContext2D.prototype;
    OffscreenCanvasRenderingContext2D.prototype.fillText = function (...args) {
      window.caption = args[0];
      fillText.apply(this, args);
    };
  });
  const request = page.waitForRequest("**/render");
  await press("Picture");
  const bytes = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return [...new Uint8Array(await (await item.getType("image/png")).arrayBuffer())];
  });
  const { width, height } = PNG.sync.read(Buffer.from(bytes));
  expect((await request).postDataJSON()).toMatchObject({ coordinates: true, orientation: "black" });
  expect([height > width, await page.evaluate(() => window.caption)]).toEqual([true, "Black to move"]);
});

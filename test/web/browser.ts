import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { startServer } from "../../bench/built.ts";

export const RETI = "7K/8/k1P5/7p/8/8/8/8_w_-_-_0_1";
export const MATE_IN_ONE = "k7/8/1K6/8/8/8/8/7R_w_-_-_0_1";

export const PHILIDOR = "4k3/7R/r7/3KP3/8/8/8/8_b_-_-_0_1";
/** An exercise in the Train view, for tests of the cards beside it. */
export const TRAIN = "/#fen=8/8/4k3/8/8/4K3/4P3/8_w_-_-_0_1&goal=win";

export const DESK = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const SIZES = [
  ["desk", DESK],
  ["phone", PHONE],
];

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
export const server = await startServer();
const browser = await chromium.launch({ executablePath });
afterAll(() => Promise.all([browser.close(), server.stop()]));

/** Every test also fails on a request to another origin, a breach of the policy or an uncaught error. */
export async function visit(address, size = DESK, prepare = async (_context) => {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, reducedMotion: "reduce", ...size });
  const faults = [];
  const { origin } = new URL(address, server.url);
  context.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await prepare(context);
  return openTab(context, address, size);
}

export async function openTab(context, address, { hasTouch } = DESK) {
  const page = await context.newPage();
  const requests = [];
  let lastTap = 0;
  page.on("request", (request) => {
    if (request.method() === "POST")
      requests.push({ route: request.url().split("/").at(-1), ...request.postDataJSON() });
  });
  const settled = (busy = ".waiting, dialog[open]") =>
    page.waitForFunction((given) => !document.querySelector(given), busy);
  const response = await page.goto(new URL(address, server.url).href);
  const tab = {
    page,
    context,
    response,
    requests,
    settled,
    text: async (selector) => (await page.innerText(selector)).replace(/\s+/g, " ").trim(),
    button: (name) => page.getByRole("button", { name, exact: true }),
    pieces: () => page.getAttribute("#board", "aria-label"),
    async shapes() {
      // The board draws its arrows in the frame after a change.
      await page.evaluate(() => new Promise(requestAnimationFrame));
      return page.locator(".cg-shapes g > *").count();
    },
    async press(name) {
      // Two quick taps on one spot are a double tap, whose second half the page ignores.
      await page.waitForTimeout(Math.max(0, lastTap + 500 - Date.now()));
      await tab.button(name)[hasTouch ? "tap" : "click"]();
      if (hasTouch) lastTap = Date.now();
      await settled();
    },
    /** The middle of each square, on the screen. */
    async locate(...squares) {
      await page.locator("#board").scrollIntoViewIfNeeded();
      const { x, y, width } = await page.locator("cg-board").boundingBox();
      const flipped = await page.locator("#board.orientation-black").count();
      const along = (index) => (((flipped ? 7 - index : index) + 0.5) * width) / 8;
      return squares.map((square) => [x + along(square.charCodeAt(0) - 97), y + along(8 - Number(square[1]))]);
    },
    async drag(from, to) {
      if (hasTouch) {
        const session = await context.newCDPSession(page);
        const send = (type, ...points) =>
          session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
        await send("touchStart", from);
        for (const part of [0.25, 0.5, 0.75, 1])
          await send(
            "touchMove",
            from.map((start, axis) => start + (to[axis] - start) * part),
          );
        // A finger that lifts in mid-movement starts a fling, and the next tap would only stop that.
        await page.waitForTimeout(200);
        await send("touchEnd");
      } else {
        await page.mouse.move(...from);
        await page.mouse.down();
        await page.mouse.move(...to, { steps: 4 });
        // The board notices a drag in its next frame.
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await page.mouse.up();
      }
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 20)));
      await settled();
    },
    async touch(...squares) {
      for (const point of await tab.locate(...squares)) {
        await (hasTouch ? page.touchscreen.tap(...point) : page.mouse.click(...point));
      }
      // The board reports a move in a task of its own.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 20)));
    },
    async move(uci) {
      await tab.touch(uci.slice(0, 2), uci.slice(2, 4));
      await settled();
    },
    async type(move) {
      await page.fill("#move", move);
      await page.press("#move", "Enter");
      await settled();
    },
    async paste(text) {
      await page.fill("#pasted", text);
      await tab.press("Open");
    },
    async go(where) {
      await page[where]();
      await settled();
    },
    /** Whether all of it is on the screen. */
    sees: (selector) =>
      page.locator(selector).evaluate((shown) => {
        const { top, bottom, height } = shown.getBoundingClientRect();
        return height > 0 && top >= 0 && bottom <= innerHeight;
      }),
    /** In light and in dark: nothing sticks out, and axe finds no fault. */
    async expectAccessible() {
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        page.viewportSize().width,
      );
      await page.evaluate(axe.source);
      for (const colorScheme of ["dark", "light"]) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate("axe.run()");
        expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      }
    },
  };
  await settled();
  return tab;
}

/** Prepares a browser whose storage has these items. */
export const storing = (items) => (context) =>
  context.addInitScript((given) => location.host && Object.assign(localStorage, given), items);

export const stored = (page) => page.evaluate(() => ({ ...localStorage }));

/** Holds the next request to a route back until the function that it resolves to is called. */
export async function holdBack(page, route) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/${route}`, (held) => released.then(() => held.continue()).catch(() => {}), { times: 1 });
  return release;
}

import { expect, test } from "vitest";
import { PHONE, SIZES, visit } from "./browser.ts";

const TREBUCHET = "8/8/8/3pK3/2kP4/8/8/8_w";
const explained = (tab) => tab.page.waitForSelector("#why > p").then(() => tab.text("#why > p"));

test.each(SIZES)("on a %s, Analyse explains a position and maps the piece that is picked", async (_, size) => {
  const tab = await visit(`/#fen=${TREBUCHET}`, size);
  expect(await explained(tab)).toMatch(/zugzwang/i);
  await tab.press("Map of the white king on e5");
  expect(await tab.text(".legend")).toContain("If the white king stood there, White to move");
  expect(await tab.page.locator("cg-board .result").count()).toBeGreaterThan(50);
  expect(await tab.sees("#board")).toBe(true);
  await tab.expectAccessible();
  await tab.move("e5f4");
  // The board hides the squares that it no longer needs, and does so in its next frame.
  await expect.poll(() => tab.page.locator("cg-board .result:visible, .legend").count()).toBe(0);
});

test("each of two blunders in a row is explained by its own mark", async () => {
  const tab = await visit("/#fen=8/8/8/8/P4k2/8/8/7K_b&moves=Kf5,Kg2,Kg6");
  for (const [mark, move] of [
    ["1… Kf5??", "Kf5"],
    ["2. Kg2??", "Kg2"],
  ]) {
    for (const where of ["#moves", "#shortcuts"]) {
      await tab.page.locator(where).getByRole("button", { name: mark }).click();
      await tab.settled();
      expect(await tab.text("#message strong")).toContain(move);
      expect(await explained(tab)).toMatch(new RegExp(`^${move} `));
    }
  }
});

test("a slower move says what was better, and a blunder's answer can be added to the game", async () => {
  const tab = await visit("/#fen=k7/8/1K6/8/8/8/8/7R_w&moves=Rh2");
  expect(await tab.text("#message")).toMatch(/^1\. Rh2 is slower\. Rh8# was better\. Black is mated/);
  const other = await visit("/#fen=8/8/8/8/P4k2/8/8/7K_b&moves=Kf5");
  await explained(other);
  await other.press("Add this line to the game");
  expect(await other.text("#moves")).toMatch(/^1… Kf5\?\? 2\. a5 /);
  expect(await other.text('#moves [aria-current="true"]')).toBe("2. a5");
});

test("on a phone, a blunder's reason stands under the board that shows its arrows", async () => {
  const tab = await visit("/#fen=8/4k3/4P3/4K3/8/8/8/8_b&moves=Kd8,Kd6", PHONE);
  await tab.page.locator("#shortcuts").getByRole("button", { name: "1… Kd8??" }).click();
  await tab.settled();
  expect(await tab.text("#message")).toMatch(/^1… Kd8 loses\. .*opposition.* Ke8 would hold\.$/);
  expect([await tab.sees("#board"), await tab.sees("#message strong")]).toEqual([true, true]);
});

test("an explanation that follows another move than the verdict says so", async () => {
  const tab = await visit("/#fen=k7/8/1K6/8/8/8/8/7R_w");
  await explained(tab);
  expect(await tab.page.locator("#other-move").count()).toBe(0);
  const other = await visit("/#fen=8/8/8/4k3/8/8/8/R3K3_w", undefined, (context) =>
    context.route("**/explain", async (route) => {
      const answer = await (await route.fetch()).json();
      await route.fulfill({ json: { ...answer, line: ["Rb1"] } });
    }),
  );
  await explained(other);
  expect(await other.text("#other-move")).toMatch(/^Rb1 and \S+ give the same result\.$/);
});

test("the table marks the wins that only come back", async () => {
  const tab = await visit("/#fen=8/2P5/8/8/3r4/8/2K5/k7_w");
  await explained(tab);
  expect(await tab.text("#verdicts tbody")).toMatch(/^c8=R Wins \d.* Kb3 Wins, but wastes time/);
});

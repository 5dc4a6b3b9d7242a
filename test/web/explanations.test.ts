import { expect, test } from "vitest";
import { SIZES, visit } from "./browser.ts";

const TREBUCHET = "8/8/8/3pK3/2kP4/8/8/8_w";
const explained = (tab) => tab.page.waitForSelector("#why > p").then(() => tab.text("#why > p"));

test.each(SIZES)("on a %s, Analyse explains a position and maps the piece that is picked", async (_, size) => {
  const tab = await visit(`/#fen=${TREBUCHET}`, size);
  expect(await explained(tab)).toMatch(/zugzwang/i);
  await tab.press("Map of the white king on e5");
  expect(await tab.text(".legend")).toContain("With the white king there and White to move");
  expect(await tab.page.locator("cg-board .result").count()).toBeGreaterThan(50);
  expect(await tab.sees("#board")).toBe(true);
  await tab.expectAccessible();
  await tab.move("e5f4");
  expect(await tab.page.locator("cg-board .result, .legend").count()).toBe(0);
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
  expect(await tab.text("#message strong")).toBe("1. Rh2 – slower: Rh8# was better.");
  const other = await visit("/#fen=8/8/8/8/P4k2/8/8/7K_b&moves=Kf5");
  await explained(other);
  await other.press("Add the answer to the game");
  expect(await other.text("#moves")).toMatch(/^1… Kf5\?\? 2\. a5 /);
  expect(await other.text('#moves [aria-current="true"]')).toBe("2. a5");
});

test("the table marks the wins that only come back", async () => {
  const tab = await visit("/#fen=8/2P5/8/8/3r4/8/2K5/k7_w");
  await explained(tab);
  expect(await tab.text("#verdicts tbody")).toMatch(/^c8=R Wins \d.* Kb3 Wins, but wastes time/);
});

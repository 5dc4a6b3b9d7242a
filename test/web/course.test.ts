// The course: reading a lesson, practising it, and when it comes back.
import { describe, expect, test } from "vitest";
import { exercise, play } from "../../lib/index.ts";
import { LESSONS } from "../../lib/training/course/course.ts";
import { afterAttempt, reviewDate } from "../../web/progress/schedule.ts";
import { openTab, PHONE, SIZES, stored, storing, visit } from "./browser.ts";

const DAY = 86_400_000;
const lesson = (id) => LESSONS.find((candidate) => candidate.id === id);
const standing = async (tab, id) => JSON.parse((await stored(tab.page))[`lucena/1/lesson/${id}`]);

/** Plays the library's moves, and so takes no hint, until the attempt is over. */
async function playWell(tab, fen) {
  while (await tab.button("Take back").count()) {
    const moves = (await tab.text("#moves")).replace(/\d+[.…]|[?!]/g, "");
    await tab.type((await play({ fen, moves, plies: 1, review: "none" })).moves.at(-1).san);
  }
}

describe.each(SIZES)("on a %s", (_, size) => {
  test("a lesson shows its text, its map and its line, and explains a move that is not in the line", async () => {
    const tab = await visit("/#lesson=opposition", size);
    expect([await tab.text("#lesson-text"), await tab.text(".legend")]).toEqual([
      lesson("opposition").text,
      expect.stringMatching(/White to move.*White wins.*Draw/),
    ]);
    expect(await tab.page.locator("#board .result.win").count()).toBeGreaterThan(0);
    expect([await tab.sees("#board"), await tab.sees(".legend")]).toEqual([true, true]);
    await tab.expectAccessible();
    await tab.move("e3d2");
    expect(await tab.text("#message")).toMatch(/^What about 1\. Kd2\? Kd2 throws away the win\./);
    await tab.press("Take back");
    await tab.move("e3e4");
    await tab.press("Next move");
    await tab.go("reload");
    expect([await tab.text("#message"), await tab.page.locator("#board .result:visible").count()]).toEqual([
      expect.stringMatching(/^1… K/),
      0,
    ]);
  });
});

test("a lesson is passed at its point, may be played on to mate, and comes back the next day", async () => {
  const tab = await visit("/#lesson=opposition&seed=3");
  const { fen } = await exercise({ lesson: "opposition", seed: 3 });
  await playWell(tab, fen);
  expect([await tab.text("#verdict"), await tab.text("#moves")]).toEqual([
    "✓ Lesson passed. It comes back tomorrow.",
    expect.not.stringContaining("#"),
  ]);
  await tab.expectAccessible();
  await tab.press("Play on");
  expect(await tab.text("#message")).toMatch(/Give mate\.$/);
  await playWell(tab, fen);
  expect(await tab.text("#message")).toMatch(/^You won\. Checkmate in \d+ moves, unaided\./);
  expect(await standing(tab, "opposition")).toEqual({ result: "solved", at: expect.any(Number), level: 1 });
  await tab.press("Continue");
  expect(await tab.text("#title")).toBe(LESSONS[LESSONS.indexOf(lesson("opposition")) + 1].title);
  await tab.press("Course");
  expect(await tab.text("#passed")).toBe(`1 of ${LESSONS.length} lessons passed`);

  await tab.context.clock.setSystemTime(Date.now() + DAY + 3_600_000);
  const later = await openTab(tab.context, "/");
  expect(await later.text("#up-next")).toMatch(/Time to review The opposition/i);
  await later.press("Review it");
  expect([await later.text("#subtitle"), await later.shapes()]).toEqual(["The opposition", 0]);
});

test("a hint does not pass a lesson, and the next position is another", async () => {
  const tab = await visit("/#lesson=opposition&seed=3");
  await tab.press("Hint");
  expect(await tab.text("#message")).toBe(`Hint. ${lesson("opposition").hint}`);
  await playWell(tab, (await exercise({ lesson: "opposition", seed: 3 })).fen);
  expect([await tab.text("#verdict"), (await standing(tab, "opposition")).result]).toEqual([
    expect.stringContaining("solve another without help"),
    "helped",
  ]);
  await tab.press("Another");
  expect([tab.page.url(), await tab.text("#moves")]).toEqual([expect.stringContaining("seed=4"), ""]);
});

test("the opponent in the Saavedra position sets the stalemate trap, also from a link of 2.0.0", async () => {
  const tab = await visit("/#fen=8/8/1KP5/3r4/8/8/8/k7_w_-_-_0_1&goal=win");
  for (const move of ["c7", "Kb5", "Kb4", "Kb3", "Kc2"]) await tab.type(move);
  expect(await tab.text("#moves")).toMatch(/Kc2\S* Rd4$/);
  await tab.page.click("#lesson-link");
  expect(await tab.text("#lesson-text")).toBe(lesson("saavedra").text);
});

test("a classic that was solved in 2.0.0 is a passed lesson", async () => {
  const items = { "lucena/1/exercise/win/8/8/1KP5/3r4/8/8/8/k7 w - - 0 1": '{"result":"solved","at":1700000000000}' };
  const tab = await visit("/", undefined, storing(items));
  expect([await tab.text("#passed"), await tab.text("#up-next")]).toEqual([
    expect.stringMatching(/^1 of/),
    expect.stringMatching(/Time to review.*Saavedra/i),
  ]);
});

test("exercises from the player's games are played in order, with their titles and lessons", async () => {
  const added = (rook, at, details) => [
    `lucena/1/exercise/win/k7/8/1K6/8/8/8/8/${rook} w - - 0 1`,
    JSON.stringify({ at, ...details }),
  ];
  const items = [added("7R", 1, { title: "<b>Carlsen</b> – Aronian", lesson: "opposition" }), added("6R1", 2)];
  const tab = await visit("/", undefined, storing(Object.fromEntries(items)));
  await tab.page.getByText("2 exercises to repeat").click();
  expect([await tab.text("#subtitle"), await tab.text("#lesson-link")]).toEqual([
    "1 of 2 · <b>Carlsen</b> – Aronian",
    "Lesson: The opposition",
  ]);
  await tab.type("Rh8");
  await tab.press("Next");
  await tab.type("Rg8");
  expect(await tab.text("#verdict")).toContain("2 of 2");
  await tab.press("Finish");
  expect(await tab.text("#extras")).not.toContain("to repeat");
});

test("a lesson that nothing can grade can be read, and its practice says what is missing", async () => {
  const tab = await visit("/#lesson=lucena", PHONE);
  await tab.press("Next move");
  await tab.press("Practise");
  await tab.page.getByText("no tables for rook and pawn against rook").waitFor();
  expect(await tab.pieces()).toContain("white king b8");
  await tab.expectAccessible();
  await tab.press("Read the lesson");
  expect(await tab.text("#lesson-text")).toBe(lesson("lucena").text);
});

test("at 320 px, every lesson's title fits and its buttons stand in one place", async () => {
  const tab = await visit("/", { ...PHONE, viewport: { width: 320, height: 640 } });
  const tops = new Set();
  for (const { id } of LESSONS) {
    await tab.page.evaluate((lesson) => location.assign(`#lesson=${lesson}`), id);
    await tab.page.getByText(lesson(id).text).waitFor();
    const isCut = (title) => title.scrollWidth > title.clientWidth || title.scrollHeight > title.clientHeight + 1;
    expect([id, await tab.page.locator("#title").evaluate(isCut)]).toEqual([id, false]);
    tops.add((await tab.page.locator("#actions").boundingBox()).y);
  }
  expect(tops.size).toBe(1);
});

test("the intervals grow with each review, start again after a miss, and ignore extra practice", () => {
  const noon = new Date(2027, 0, 2, 12).getTime();
  const daysAfter = (time, start) => Math.round((time + DAY / 2 - start) / DAY);
  let latest = afterAttempt(afterAttempt(undefined, "missed", noon), "solved", noon);
  const intervals = [];
  for (let review = 0; review < 7; review++) {
    const due = reviewDate(latest);
    intervals.push(daysAfter(due, latest.at));
    expect(reviewDate(afterAttempt(latest, "solved", due - 1))).toBe(due);
    latest = afterAttempt(latest, "solved", due + DAY / 2);
  }
  expect(intervals).toEqual([1, 3, 7, 21, 60, 180, 180]);
  expect(afterAttempt(afterAttempt(latest, "helped", noon), "solved", noon).level).toBe(1);
  expect(reviewDate(afterAttempt(undefined, "solved", noon))).toBeUndefined();
});

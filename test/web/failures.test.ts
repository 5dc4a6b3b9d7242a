import { describe, expect, test } from "vitest";
import { holdBack, MATE_IN_ONE, RETI, SIZES, TRAIN, visit } from "./browser.ts";

const failOnce = (target, route, answer) =>
  target.route(`**/${route}`, (request) => (answer ? request.fulfill(answer) : request.abort()), { times: 1 });

const FAILURES = [
  [
    { status: 429, headers: { "retry-after": "70" }, json: { message: "Too Many Requests" } },
    "busy. Give it 70 seconds.",
  ],
  [{ status: 429, headers: { "retry-after": "600" }, json: { code: "over-budget", detail: "api" } }, "10 minutes."],
  [{ status: 403, json: { message: "Forbidden" } }, "sign in"],
  [{ status: 502, body: "<h1>Bad Gateway</h1>" }, "went wrong on Lucena's side"],
  [{ status: 200, body: "<h1>Hotel</h1>" }, "did not come from Lucena"],
  [undefined, "cannot be reached"],
];

describe.each(SIZES)("on a %s", (_, size) => {
  test("a move that got no answer stands, and each failure has a retry that works", async () => {
    const tab = await visit(`/#fen=${RETI}&goal=draw`, size);
    for (const [answer, words] of FAILURES) {
      await failOnce(tab.page, "play", answer);
      await tab.move("h8g7");
      expect(await tab.text("#board-request")).toMatch(/^Your move stands/);
      expect([await tab.text("#board-request"), await tab.sees("#board-request")]).toEqual([
        expect.stringContaining(words),
        true,
      ]);
      if (!answer) await tab.expectAccessible();
      await tab.press("Retry");
      expect([await tab.text("#message"), await tab.text("#board-request")]).toEqual([
        expect.stringMatching(/^Kg7 holds/),
        "",
      ]);
      await tab.press("Take back");
    }
  });

  test("a 429 on a new exercise leaves the game, and can be retried", async () => {
    const tab = await visit(TRAIN, size);
    await failOnce(tab.page, "exercise", FAILURES[0][0]);
    await tab.press("New exercise");
    expect([await tab.text("#subtitle"), await tab.sees("#choice-request")]).toEqual(["The opposition", true]);
    await tab.press("Retry");
    expect(await tab.text("#subtitle")).toContain("Easy");
  });

  test("where the first request fails, the board still has its position and takes moves", async () => {
    const tab = await visit(`/#fen=${RETI}`, size, (context) =>
      context.route("**/next-move", (route) => route.abort()),
    );
    await tab.move("h8g7");
    expect([await tab.text("#moves"), await tab.text("#board-request")]).toEqual([
      "1. Kg7",
      expect.stringMatching(/^This position has no verdicts yet/),
    ]);
    await tab.context.unrouteAll();
    await tab.press("Retry");
    expect(await tab.text("#message")).toContain("Black holds the draw");
  });
});

test.each([
  [{ "retry-after": "7" }, "7 seconds"],
  [{}, "a moment"],
])("a 429 with a short wait is retried without a click: %o", async (headers, wait) => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`, undefined, (context) => context.clock.install());
  await tab.page.route("**/play", (route) => route.fulfill({ status: 429, headers, body: "" }));
  await tab.touch("h8", "g7");
  await tab.page.getByText(`busy. Give it ${wait}. The page will ask again.`).waitFor();
  await tab.page.unrouteAll({ behavior: "wait" });
  await tab.context.clock.fastForward(8000);
  await tab.page.getByText("Kg7 holds").waitFor();
});

test.each([
  ["/#fen=7K/8/k1P5/7p", "here is the course instead", "white king"],
  [`/#fen=${RETI}&moves=h8g7,h5`, "its last move is left out", "white king g7"],
  [`/#fen=${RETI}&moves=h8g7,a1a1,h5h4`, "here is the course instead", "white king"],
  ["/#lesson=nonsense", 'There is no lesson "nonsense"', "white king"],
])("a damaged link says so, and leaves a live board: %s", async (address, words, piece) => {
  const tab = await visit(address);
  expect(await tab.text("#notice")).toContain(words);
  expect(await tab.pieces()).toContain(piece);
});

test("a wait is shown, and ends", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`, undefined, (context) => context.clock.install());
  await holdBack(tab.page, "play");
  await tab.touch("h8", "g7");
  await expect.poll(() => tab.text("#board-request")).toBe("Lucena is thinking…");
  await tab.page.clock.fastForward(15_000);
  await expect.poll(() => tab.text("#board-request")).toContain("took too long");
  await tab.go("reload");
  expect(await tab.text("#message")).toMatch(/^Kg7 holds/);
});

test("while verdicts load, only legal moves are taken", async () => {
  const tab = await visit("/#fen=k7/8/8/8/8/8/1B6/K6N_b");
  await holdBack(tab.page, "next-move");
  await tab.touch("a8", "a7", "b2", "a1");
  expect([await tab.text("#moves"), await tab.page.locator("cg-board piece:not(.fading)").count()]).toEqual([
    expect.stringMatching(/^1… Ka7\S*$/),
    4,
  ]);
});

test("a late answer never overwrites what the player did since", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`);
  const releaseReply = await holdBack(tab.page, "play");
  await tab.touch("h8", "h7");
  await tab.press("Take back");
  const releaseExercise = await holdBack(tab.page, "exercise");
  await tab.button("Skip").click();
  await tab.touch("h8", "g7");
  releaseReply();
  releaseExercise();
  await tab.settled();
  expect([await tab.text("#subtitle"), await tab.text("#message")]).toEqual([
    expect.stringContaining("Réti"),
    expect.stringMatching(/^Kg7 holds/),
  ]);
});

test("grading that is over the budget stops, and carries on when asked", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}`);
  const unreviewed = [1, 2].map((ply) => ({ ply, reason: "over-budget" }));
  await failOnce(tab.page, "play", { json: { fen: RETI, moves: [{}, {}], unreviewed } });
  await tab.paste(`${RETI} moves Kg7 h4`);
  expect([await tab.text("#grading-request"), await tab.text("#tally")]).toEqual([
    expect.stringContaining("is busy"),
    "",
  ]);
  await tab.press("Retry");
  expect(await tab.text("#tally")).toBe("2 moves graded, no blunder.");
});

test("a reply that comes without a grade is graded afterwards", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`);
  const ungraded = async (route) =>
    route.fulfill({ response: await route.fetch({ postData: { ...route.request().postDataJSON(), review: "none" } }) });
  await tab.page.route("**/play", ungraded, { times: 1 });
  await tab.move("h8h7");
  expect(await tab.text("#message")).toMatch(/^Kh7 loses./);
});

test("a move made before a link's goal is checked is judged by the true goal", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=win`, undefined, (context) => failOnce(context, "next-move"));
  await tab.move("h8g7");
  expect([await tab.text("#title"), await tab.text("#message")]).toEqual([
    "Hold the draw with White",
    expect.stringMatching(/^Kg7 holds/),
  ]);
});

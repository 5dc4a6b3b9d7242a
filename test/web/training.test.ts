import { describe, expect, test } from "vitest";
import { exercise } from "../../lib/index.ts";
import { MATE_IN_ONE, PHILIDOR, RETI, SIZES, TRAIN, visit } from "./browser.ts";

describe.each(SIZES)("on a %s", (_, size) => {
  test("a blunder is shown at once, keeps the answer hidden, and can be tried again", async () => {
    const tab = await visit(`/#fen=${RETI}&goal=draw`, size);
    tab.requests.length = 0;
    await tab.move("h8h7");
    expect(tab.requests).toMatchObject([{ route: "play", press: true }]);
    const blunder = await tab.text("#message");
    expect(blunder).toMatch(/^Kh7 loses\. .*1\. Kh7 \w+/);
    expect([await tab.sees("#board"), await tab.sees("#feedback")]).toEqual([true, true]);
    expect(await tab.text("body")).not.toContain("Kg7");
    await tab.expectAccessible();

    await tab.go("reload");
    expect(await tab.text("#message")).toBe(blunder);
    await tab.press("Try again");
    await tab.press("Hint");
    expect([await tab.text("#message"), await tab.shapes()]).toEqual([expect.stringMatching(/^Hint\. \D+$/), 0]);
    await tab.press("Show piece");
    expect(await tab.text("#message")).toBe("Hint. Move the king on h8.");
    await tab.press("Show move");
    expect(await tab.text("#message")).toBe("Hint. Play Kg7.");
    await tab.expectAccessible();
    await tab.move("h8g7");
    expect(await tab.text("#message")).toMatch(/^Kg7 holds. The only move! Lucena answers/);
  });

  test("a mate ends the game and offers the next, and Back returns to it", async () => {
    const tab = await visit(`/#fen=${MATE_IN_ONE}&goal=win`, size);
    await tab.move("h1h8");
    expect(await tab.text("#message")).toBe("You won. Checkmate in 1 move, unaided. That is the best possible.");
    await tab.expectAccessible();
    await tab.press("Next");
    expect(await tab.text("#heading")).toMatch(/^Win with \w+ .* · Easy/);
    await tab.go("goBack");
    expect([await tab.text("#moves"), await tab.text("#figures")]).toEqual([
      "1. Rh8#",
      "1 solved 1 in a row 0 to practise",
    ]);
  });

  test("an exercise is drawn by ending, goal and difficulty, and the choice is kept", async () => {
    const tab = await visit(TRAIN, size);
    await tab.page.selectOption("select", { label: "Rook against pawn" });
    for (const name of ["Draw", "Hard"]) await tab.page.getByRole("radio", { name }).check();
    tab.requests.length = 0;
    await tab.press("New exercise");
    expect(tab.requests).toEqual([{ route: "exercise", ending: "KPvKR", goal: "draw", difficulty: "hard" }]);
    expect(await tab.text("#heading")).toMatch(/^Hold the draw with \w+ Pawn against rook · Hard/);
    expect(await tab.sees("#board")).toBe(true);
    await tab.go("reload");
    expect(await tab.page.inputValue("select")).toBe("KRvKP");
  });

  test("an ending without tables says so, and how to get them", async () => {
    const tab = await visit(`/#fen=${PHILIDOR}&goal=draw`, size);
    expect(await tab.text("#note")).toContain("cannot be graded");
    const offer = tab.page.getByText("no tables for rook and pawn against rook");
    await offer.waitFor();
    await tab.move("a6b6");
    expect(await tab.text("#message")).toMatch(/^Rb6 is not graded. Lucena answers/);
    await tab.page.selectOption("select", "KRPvKR");
    await tab.press("New exercise");
    await offer.waitFor();
    expect([await tab.text("#title"), await tab.sees(".tables-offer")]).toEqual(["Train", true]);
    await tab.expectAccessible();
  });

  test("a promotion asks for its piece, and can be called off", async () => {
    const tab = await visit("/#fen=8/2P5/8/8/3r4/8/2K5/k7_w&goal=win", size);
    const outside = () => (size.hasTouch ? tab.page.touchscreen.tap(5, 5) : tab.page.mouse.click(5, 5));
    for (const callOff of [() => tab.press("Cancel"), outside, () => tab.page.keyboard.press("Escape")]) {
      await tab.touch("c7", "c8");
      await tab.page.waitForSelector("dialog[open]");
      await callOff();
      await tab.settled();
      await expect.poll(() => tab.page.locator("cg-board .last-move:visible").count()).toBe(0);
    }
    await tab.touch("c7", "c8");
    await tab.expectAccessible();
    await tab.press("Rook");
    await expect.poll(() => tab.text("#message")).toContain("c8=R is best.");
  });
});

test("a repetition ends the game, and the player keeps their side", async () => {
  const tab = await visit(`/#fen=${PHILIDOR.replace("0_1", "0_2")}&goal=draw`);
  const replies = ["h7g7", "g7h7", "h7g7", "g7h7"];
  await tab.page.route("**/play", async (route) => {
    const asked = route.request().postDataJSON();
    const postData = { ...asked, moves: [...asked.moves, replies.shift()], plies: 0, review: "none" };
    await route.fulfill({ response: await route.fetch({ postData }) });
  });
  for (const uci of ["a6b6", "b6a6", "a6b6", "b6a6"]) await tab.move(uci);
  await tab.go("reload");
  expect(await tab.text("#message")).toContain("You held the draw. Drawn by repetition.");
  await tab.type("Rb6");
  expect([await tab.text("#title"), await tab.text("#move-refusal")]).toEqual([
    "Hold the draw with Black",
    "This game is over.",
  ]);
});

test.each([
  ["k7/8/1K6/8/8/8/8/2Q5_w&goal=win", "Qc7", "Goal missed. Drawn by stalemate."],
  ["k7/8/1K6/8/8/8/8/7R_w_-_-_99_80&goal=win", "Rh7", "Goal missed. Drawn by the 50-move rule."],
  ["8/8/8/8/8/k7/p7/K7_w&goal=draw", "", "You held the draw. Drawn by stalemate."],
  ["k7/8/8/8/8/8/r7/K7_w&goal=draw", "Kxa2", "You held the draw. Drawn: nobody has the material to mate."],
])("every end is a result: %s %s", async (fields, move, result) => {
  const tab = await visit(`/#fen=${fields}`);
  if (move) await tab.type(move);
  expect(await tab.text("#message")).toContain(result);
  expect(await tab.text("#actions")).toContain("Next");
});

test("a draw that is held for twenty moves is solved", async () => {
  const tab = await visit("/#fen=r7/8/3k4/8/8/8/3K4/7R_w&goal=draw");
  // Both sides walk their kings without ever standing on the same two squares a third time.
  const white = ["d2", "e2", "f2", "f3", "e3", "d3", "c3", "c2"];
  const black = ["d6", "e6", "d5"];
  const step = (squares, count) => squares[count % squares.length] + squares[(count + 1) % squares.length];
  await tab.page.route("**/play", async (route) => {
    const asked = route.request().postDataJSON();
    const answer = await (await route.fetch({ postData: { ...asked, plies: 0 } })).json();
    answer.next.moves.push(step(black, (asked.moves.length - 1) / 2));
    await route.fulfill({ json: answer });
  });
  for (let count = 0; count < 19; count++) await tab.type(step(white, count));
  expect(await tab.text("#message")).toContain("Hold for 1 more move.");
  await tab.type(step(white, 19));
  expect(await tab.text("#message")).toContain("You held the draw. Lucena found no way through. Solved in 20 moves");
});

test("a link's goal is checked against the tables", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=win`);
  expect(await tab.text("#title")).toBe("Hold the draw with White");
});

test("it works from the keyboard, and a refused move stays typed", async () => {
  const { page, text, settled } = await visit(`/#fen=${RETI}&goal=draw`);
  while (!(await page.evaluate(() => document.activeElement.id === "move"))) await page.keyboard.press("Tab");
  for (const [typed, refusal] of [
    ["", "Type one move"],
    ["Ka1", "is illegal for White"],
    ["Kg7 h4", "Type one move"],
  ]) {
    await page.fill("#move", typed);
    await page.keyboard.press("Enter");
    expect([await text("#move-refusal"), await page.inputValue("#move"), await text("#moves")]).toEqual([
      expect.stringContaining(refusal),
      typed,
      "",
    ]);
  }
  await page.fill("#move", "kg7");
  await page.keyboard.press("Enter");
  await settled();
  expect([await text("#move-refusal"), await text("#message")]).toEqual(["", expect.stringContaining("Kg7 holds.")]);
});

test("a mistake's refutation plays on the board, and can be stepped through", async () => {
  const tab = await visit("/#fen=8/2P5/8/8/3r4/8/2K5/k7_w&goal=win");
  await tab.type("c8=Q");
  expect([await tab.text("#message"), await tab.text("#moves"), await tab.text("#lesson-link")]).toEqual([
    expect.stringMatching(/^c8=Q lets the win slip\..*stalemate/),
    "1. c8=Q?? Rc4+ 2. Qxc4",
    expect.stringContaining("Saavedra"),
  ]);
  await expect.poll(tab.pieces, { timeout: 20_000 }).toContain("white queen c4");
  await tab.press("Previous move");
  expect(await tab.pieces()).toContain("black rook c4");
  await tab.press("Try again");
  expect([await tab.pieces(), await tab.shapes()]).toEqual([expect.stringContaining("white pawn c7"), 0]);
});

test("a blunder that its review does not explain is explained by a second request", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`);
  await tab.page.route("**/play", async (route) => {
    const answer = await (await route.fetch()).json();
    await route.fulfill({
      json: { ...answer, review: { ...answer.review, reason: undefined, refutation: undefined } },
    });
  });
  await tab.move("h8h7");
  expect(tab.requests.at(-1)).toMatchObject({ route: "explain", moves: [], try: "h8h7" });
  expect(await tab.text("#message")).toMatch(/^Kh7 loses\. .*1\. Kh7 \w+/);
  expect(await tab.text("#message")).not.toMatch(/Kg7|Kh7 loses.*Kh7 loses/);
});

test("a mark explains its move, and names the better one only after the win", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}&goal=win`);
  await tab.type("Rh2");
  await tab.press("1. Rh2?!");
  expect(await tab.text("#message")).toBe("Rh2 still wins, but more slowly.");
  await tab.press("Back to the game");
  await tab.type("Rh8");
  expect(await tab.text("#message")).toBe("You won. Checkmate in 2 moves, unaided. The best possible is 1.");
  await tab.press("1. Rh2?!");
  expect(await tab.text("#message")).toBe("Rh2 still wins, but more slowly. Rh8# was better.");
});

test("a warning comes before a repetition or the 50-move rule takes the win", async () => {
  const tab = await visit("/#fen=k7/8/1K6/8/8/8/8/7R_w&goal=win");
  // Black has one legal move each time.
  await tab.type("Rh7");
  expect(await tab.text("#warning")).toBe("");
  await tab.type("Rc7");
  await tab.type("Rh7");
  await tab.type("Rc7");
  expect(await tab.text("#warning")).toContain("A third time is a draw.");
  const { text } = await visit("/#fen=8/8/8/3k4/8/8/8/R3K3_w_-_-_62_80&goal=win");
  expect(await text("#warning")).toMatch(/leaves you 19 moves.*needs about 14\./);
});

test("a hidden goal shows nowhere until the attempt is over", async () => {
  const tab = await visit(TRAIN);
  await tab.page.getByLabel("Hide the goal").check();
  await tab.type("Ke4");
  await tab.go("reload");
  expect([await tab.text("#title"), await tab.text("#message")]).toEqual([
    "White to play",
    expect.stringMatching(/^Ke4 spoils nothing/),
  ]);
  const pupil = await visit(`/${new URL(tab.page.url()).hash}`);
  expect([pupil.page.url(), await pupil.page.title()]).toEqual([
    expect.stringMatching(/&goal=hidden$/),
    "White to play · Lucena",
  ]);
  await pupil.type("Kd2");
  expect([await pupil.text("#title"), await pupil.text("#message")]).toEqual([
    "Win with White",
    expect.stringMatching(/^Kd2 lets the win slip/),
  ]);
  await tab.press("New exercise");
  expect(tab.requests.at(-1)).toEqual({ route: "exercise", difficulty: "easy" });
});

test("the day's exercise is the one that the date gives", async () => {
  const tab = await visit("/", undefined, (context) => context.clock.setSystemTime("2027-03-04T12:00Z"));
  await tab.page.getByText("The day's exercise").click();
  await tab.settled();
  const { fen } = await exercise({ seed: "2027-03-04" });
  expect([await tab.text("#subtitle"), tab.page.url()]).toEqual([
    expect.stringContaining("Exercise of 4 March 2027"),
    expect.stringContaining(fen.replaceAll(" ", "_")),
  ]);
});

test("a mistake's arrows are gone when the next exercise turns the board", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`);
  await tab.type("c7");
  await tab.press("1. c7??");
  expect(await tab.shapes()).toBeGreaterThan(0);
  await tab.page.evaluate(() => location.assign("#fen=8/8/8/4k3/4P3/4K3/8/8_b&goal=draw"));
  await expect.poll(() => tab.text("#title")).toBe("Hold the draw with Black");
  expect(await tab.shapes()).toBe(0);
});

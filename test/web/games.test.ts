import { gzipSync } from "node:zlib";
import { Chess } from "chessops/chess";
import { makeSanAndPlay } from "chessops/san";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { legalMoves } from "../../lib/chess/moves.ts";
import { DESK, holdBack, MATE_IN_ONE, PHONE, SIZES, visit } from "./browser.ts";

const PLAYER = "Réti, <b>Richard</b>";
const pgn = (white, black, moves, fen) =>
  `[Event "Club night"]\n[Date "2026.??.??"]\n[White "${white}"]\n[Black "${black}"]\n${fen ? `[FEN "${fen}"]\n` : ""}\n${moves} *\n\n`;

/** White gives stalemate where Qc8 is mate. */
const STALEMATE = pgn(PLAYER, "Lucky", "1. Qg1 Kb8 2. Qc1 Ka8 3. Qc7", "k7/8/1K6/8/8/8/8/5Q2 w - - 0 1");
const OPPONENTS_BLUNDER = pgn("Lucky", PLAYER, "1. Kg7 h4 2. Kh6", "7K/8/k1P5/7p/8/8/8/8 w - - 0 1");
const SIX_PIECES = pgn(PLAYER, "Lucky", "1. Kd2 Kd7 2. Kd3 Kd6", "r3k3/p7/8/8/8/8/P7/R3K3 w - - 0 1");
const FEW_GAMES = STALEMATE + OPPONENTS_BLUNDER + SIX_PIECES;

/** A game in which both sides capture whenever they can, until four pieces are left. */
function randomGame(rng, plies) {
  const position = Chess.default();
  const moves = [];
  while (moves.length < plies && !position.isEnd()) {
    const legal = legalMoves(position);
    const captures = position.board.occupied.size() > 4 ? legal.filter(({ to }) => position.board.has(to)) : [];
    const number = position.turn === "white" ? `${position.fullmoves}. ` : "";
    moves.push(number + makeSanAndPlay(position, rng.pick(captures.length > 0 ? captures : legal)));
  }
  return moves.join(" ");
}

/** 2,500 games, of which the player has every tenth. */
function database() {
  const rng = new RandomPositions(25);
  const pool = Array.from({ length: 25 }, () => randomGame(rng, 110));
  const games = Array.from({ length: 2500 }, (_, index) =>
    pgn(index % 10 ? `Member ${index % 97}` : PLAYER, `Guest ${index % 89}`, rng.pick(pool)),
  );
  return STALEMATE + games.join("");
}

async function choose(tab, buffer, input = "#games-file") {
  await tab.page.setInputFiles(input, { name: "club.pgn.gz", mimeType: "", buffer: Buffer.from(buffer) });
  await tab.page.locator("#players, #games, .failure").first().waitFor();
}

async function pickFirst(tab) {
  await tab.page.locator("#players button").first().click();
  await tab.page.locator("#totals").waitFor();
}

async function reportOn(text, size = DESK, prepare = undefined) {
  const tab = await visit("/#view=games", size, prepare);
  await choose(tab, text);
  await pickFirst(tab);
  await tab.settled();
  return tab;
}

const reviews = ({ requests }) => requests.filter(({ route }) => route === "review");

test("a packed database of 2,500 games leads to a solved exercise, and only endings are sent", async () => {
  const tab = await visit("/#view=games");
  await choose(tab, gzipSync(database()));
  expect(await tab.text("#players li:first-child")).toBe(`${PLAYER} 251 games`);
  await tab.page.fill("#player-filter", "reti");
  expect(await tab.text("#players")).toBe(`${PLAYER} 251 games`);

  // The first batch's findings are on show while the second is held back.
  const release = await holdBack(tab.page, "review");
  await tab.page.route("**/review", (first) => first.continue(), { times: 1 });
  await pickFirst(tab);
  const stalemate = tab.page.locator("#findings li", { hasText: "3. Qc7??" }).filter({ hasText: "Lucky" });
  expect(await stalemate.innerText()).toMatch(/turns a win into a draw.*Réti, <b>Richard<\/b> – Lucky.*stalemate/is);
  expect(await tab.text("#review-request")).toBe("Grading…");
  release();
  await tab.settled();

  const sent = reviews(tab).flatMap(({ endings }) => endings);
  const reached = Number.parseInt(await tab.text("#graded"), 10);
  // An ending is sent again if the service's time did not reach it.
  expect([reached > 100, sent.length >= reached]).toEqual([true, true]);
  expect(reviews(tab).map(({ route, endings, ...others }) => others)).toEqual(
    reviews(tab).map(() => ({ server: false })),
  );
  for (const { fen, moves, ...others } of sent) {
    expect([fen.split(" ")[0].match(/[a-z]/gi).length <= 7, others]).toEqual([true, {}]);
  }

  const [report, asked] = [await tab.text("main"), tab.requests.length];
  await tab.go("reload");
  expect([await tab.text("main"), tab.requests.length]).toEqual([report, asked]);

  await stalemate.getByRole("button", { name: "Practise" }).click();
  await tab.settled();
  expect(await tab.text("#subtitle")).toContain(`${PLAYER} – Lucky`);
  await tab.move("c1c8");
  const stored = await tab.page.evaluate(() => localStorage["lucena/1/exercise/win/k7/8/1K6/8/8/8/8/2Q5 w - - 4 3"]);
  expect(JSON.parse(stored)).toMatchObject({ result: "solved", level: 1 });
}, 120_000);

test.each(SIZES)("on a %s, the report has the player's blunders only, and opens the game there", async (_, size) => {
  const tab = await visit("/#view=games", size);
  await tab.expectAccessible();
  await choose(tab, FEW_GAMES);
  await tab.page.fill("#player-filter", "reti");
  await tab.expectAccessible();
  await pickFirst(tab);
  await tab.settled();
  expect(await tab.text("#totals")).toMatch(/^1 blunder 0 of 1 wins converted 1 of 1 draws held/);
  expect(await tab.text("#graded")).toBe("3 games reached seven pieces or fewer. 8 of their 12 moves are graded.");
  expect(await tab.text("#grading")).not.toContain("Grade the rest");
  await tab.expectAccessible();
  await tab.press("Open game");
  expect(await tab.text("#title")).toBe(`${PLAYER} – Lucky`);
  expect(await tab.text('#moves [aria-current="true"]')).toContain("Ka8");
  await tab.go("goBack");
  await tab.press("Another player");
  await tab.press(`${PLAYER} 3 games`);
  expect([await tab.text("#totals h3"), reviews(tab).length]).toEqual(["1 blunder", 1]);
  await tab.page.click("#missing-tables summary");
  await tab.press("Look for new tables");
  expect(reviews(tab)[1].endings).toHaveLength(1);
  await tab.press("Another player");
  await tab.press("Forget this file");
  await tab.go("reload");
  expect(await tab.text("#drop")).toContain("Choose a file of games");
});

test("Open game shows the whole game, and sends nothing from before its ending", async () => {
  const moves =
    "1. Ke2 Kg8 2. Rxa7 Kf8 3. Rxb7 Kg8 4. Rxc7 Kf8 5. Rxd7 Kg8 6. Rxe7 Kf8 7. Rxh7 Kg8 8. Rxh6 Kg7 9. Rh7+ Kxh7";
  const tab = await reportOn(pgn(PLAYER, "Lucky", moves, "7k/ppppp2p/7p/8/8/8/8/R3K3 w - - 0 1"));
  const asked = tab.requests.length;
  await tab.press("Open game");
  expect(await tab.text("#moves")).toMatch(/^1\. Ke2.*9\. Rh7\+\?\?/);
  const sent = tab.requests
    .slice(asked)
    .map(({ route, fen }) => `${route} ${fen.split(" ")[0].match(/[a-z]/gi).length}`);
  expect(new Set(sent)).toEqual(new Set(["play 8", "next-move 3", "explain 3"]));
});

test("a 429 is waited out, a failure offers Retry, and a reload carries on", async () => {
  const refusals = [{ status: 429, headers: { "retry-after": "1" } }, { status: 500 }, { status: 500 }];
  const tab = await reportOn(FEW_GAMES, DESK, (context) =>
    context.route("**/review", (route) => (refusals.length > 0 ? route.fulfill(refusals.shift()) : route.continue())),
  );
  expect([reviews(tab).length, await tab.text("#review-request")]).toEqual([2, expect.stringContaining("went wrong")]);
  await tab.press("Retry");
  await tab.go("reload");
  expect([reviews(tab).length, await tab.text("#totals h3")]).toEqual([4, "1 blunder"]);
});

test("the server is asked only on request, about the endings that need it, and its blunders get a reason", async () => {
  const move = { ply: 1, side: "white", fen: "r3k3/p7/8/8/8/8/P7/R3K3 w - - 0 1", san: "Kd2", ending: "KRPvKRP" };
  const graded = {
    blunders: [{ ...move, before: "draw", after: "loss", better: "Ke2", line: ["Ke2"] }],
    chances: [{ side: "white", ending: "KRPvKRP", goal: "draw", met: false }],
    uncovered: {},
    unproven: 0,
  };
  const tab = await reportOn(FEW_GAMES, DESK, async (context) => {
    await context.route("**/review", async (route) => {
      const answer = route.request().postDataJSON().server ? { endings: [graded] } : await (await route.fetch()).json();
      await route.fulfill({ json: { ...answer, hasServer: true } });
    });
    const tried = { text: "Kd2 loses. The reason is made up.", line: ["Kd2"], ideas: [] };
    await context.route("**/explain", (route) => route.fulfill({ json: { fen: move.fen, tried } }));
  });
  expect(reviews(tab).map(({ server }) => server)).toEqual([false]);
  await tab.press("Grade the rest (about 10 seconds)");
  expect(tab.requests.filter(({ route }) => route !== "solve").slice(1)).toMatchObject([
    { route: "review", server: true, endings: [{ moves: ["e1d2", "e8d7", "d2d3", "d7d6"] }] },
    { route: "explain", try: "e1d2" },
  ]);
  expect(await tab.text("#graded")).toContain("12 of their 12 moves");
  expect(await tab.text("#findings")).toMatch(/1. Kd2\?\? turns a draw into a loss.*2026\) The reason is made up./);
});

test("blunders that are practised together come back, and one links to its lesson", async () => {
  const tab = await reportOn(STALEMATE + pgn(PLAYER, "Wary", "1. Kd3", "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1"));
  const lesson = await tab.page.locator("#findings li", { hasText: "Wary" }).getByRole("link").getAttribute("href");
  await tab.press("Practise all 2");
  expect(await tab.text("#subtitle")).toContain("1 of 2");
  await tab.press("Course");
  expect(await tab.text("#extras")).toContain("2 exercises to repeat");
  await tab.press("My games");
  await tab.page.click(`a[href="${lesson}"]`);
  await tab.page.locator("#board").waitFor();
  expect([lesson, new URL(tab.page.url()).hash]).toEqual([expect.stringMatching(/^#lesson=[\w-]+$/), lesson]);
});

test("a file in Analyse leads to My games, where several spellings can be one player", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}`, PHONE);
  await choose(tab, FEW_GAMES + pgn("RETI, <b>Richard</b>", "A", "1. e4") + pgn("Reti,R", "B", "1. e4 Ke7"), "#file");
  await tab.press("Find a player's blunders in these games");
  await tab.page.fill("#player-filter", "réti");
  expect(await tab.text("#players")).toBe(`${PLAYER} 4 games Reti,R 1 game Everyone named “réti” 5 games`);
  await tab.press("Everyone named “réti” 5 games");
  expect(await tab.text("#grading")).toContain("1 game could not be read to the end");
  await tab.page.click("#faults summary");
  expect(await tab.text("#faults li")).toMatch(/^Reti,R – B \(Club night, 2026\): .*"Ke7" is illegal/);
});

test("a dropped file is read, and a file without games leaves the report as it is", async () => {
  const tab = await visit("/#view=games");
  const dataTransfer = await tab.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.pgn"));
    return transfer;
  }, FEW_GAMES);
  await tab.page.dispatchEvent("footer", "drop", { dataTransfer });
  await pickFirst(tab);
  await choose(tab, "A shopping list");
  await tab.settled();
  expect(await tab.text("#games-request")).toContain("no games with players' names");
  expect(await tab.text(".page-heading p")).toBe("3 games in dropped.pgn");
});

test("without IndexedDB the report is still made, and the page says that it will not last", async () => {
  const tab = await reportOn(FEW_GAMES, DESK, (context) =>
    context.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("Denied", "SecurityError");
      };
    }),
  );
  expect(await tab.text("main")).toMatch(/will not store these games.*1 blunder/);
});

test.each(SIZES)(
  "on a %s, a blunder, a lesson and drawn exercises become a link, a sheet and a study",
  async (_, size) => {
    const tab = await reportOn(FEW_GAMES, size);
    const { page } = tab;
    await tab.press("Use in a class");
    await page.getByLabel("Lesson", { exact: true }).selectOption("lucena");
    await tab.press("Add its position");
    await page.getByLabel("Ending", { exact: true }).selectOption("KRvKP");
    await tab.press("Add 3 exercises");
    await tab.press("Add 3 exercises");
    await tab.press("Remove exercise 8");
    const title = '<img src=x> & "Co" #1_a';
    await page.getByLabel("Title").fill(title);
    await tab.go("reload");
    expect(await tab.text("#set h3")).toBe("7 exercises");
    expect(await tab.text("#hand-out")).toMatch(/^Hand out 7 exercises.*The link works only on this computer/);
    await tab.expectAccessible();

    const [download] = await Promise.all([page.waitForEvent("download"), tab.press("Save as PGN")]);
    const study = (await (await download.createReadStream()).toArray()).join("");
    expect([study.match(/\[ChapterName /g).length, study.includes("3. Qc8#")]).toEqual([7, true]);

    const [sheet] = await Promise.all([page.waitForEvent("popup"), tab.press("Print")]);
    const printed = await sheet.evaluate(() => ({
      title: document.querySelector("h1").textContent,
      diagrams: [...document.querySelectorAll("section")].map(
        (section) => [...section.querySelectorAll("img")].filter((image) => image.naturalWidth > 0).length,
      ),
      breaks: getComputedStyle(document.querySelector("section")).breakAfter,
      caption: document.querySelector("small").textContent,
    }));
    expect(printed).toEqual({ title, diagrams: [6, 1], breaks: "page", caption: expect.stringContaining(PLAYER) });
    await sheet.close();

    await tab.press("Copy the link");
    const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    expect(hash).not.toContain("Qc8");
    const pupil = await visit(`/${hash}`, size);
    expect(await pupil.text("#message")).toContain(title);
    expect(await pupil.text("main")).not.toContain("Qc8");
    await pupil.move("c1c8");
    await pupil.press("Next");
    expect(await pupil.text("#heading")).toContain("2 of 7");
    const cutShort = await visit(`/${hash.slice(0, hash.indexOf("&7="))}`, size);
    expect(await cutShort.text("#notice")).toContain("exercise 7 is missing");
  },
);

test("a file in plain ASCII does not load the detector, and a failed load of it can be retried", async () => {
  const scripts = [];
  const tab = await visit("/#view=games", DESK, (context) =>
    context.route("**/*.js", (route) =>
      scripts.push(new URL(route.request().url()).pathname) === 2 ? route.abort() : route.continue(),
    ),
  );
  await choose(tab, gzipSync(pgn("A", "B", "1. e4")));
  expect(scripts).toEqual(["/read-file.js"]);
  await choose(tab, Buffer.from(FEW_GAMES, "latin1"));
  await tab.press("Retry");
  expect([scripts.at(-1), await tab.text("#players")]).toEqual(["/detector.js", expect.stringContaining(PLAYER)]);
});

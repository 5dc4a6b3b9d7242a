import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { MATE_IN_ONE, RETI, SIZES, server, visit } from "./browser.ts";

const GAME = `[White "Réti, Richard"] [Black "<b>Pawn</b>"] [FEN "7K/8/k1P4n/6Pp/8/8/8/8 w - - 0 1"]
1. Kg7 Ng4 2. g6 Nf6 3. Kxf6 h4 4. g7 h3 5. g8=N h2 *`;
const SHORT = `[White "Short"] [Black "Long"] [FEN "${RETI.replaceAll("_", " ")}"] 1. Kg7 h4 2. Kh6 h3 *`;

describe.each(SIZES)("on a %s", (_, size) => {
  test("every move has its verdict, with distances in moves, and a double click plays one", async () => {
    const tab = await visit(`/#fen=${RETI}`, size);
    expect(await tab.text("#verdicts")).toMatch(
      /^1 drawing move, 3 losing moves .* Kg7 Draws c7 Loses 14 moves 1 move /,
    );
    await tab.expectAccessible();
    tab.requests.length = 0;
    await tab.button("Kh7").scrollIntoViewIfNeeded();
    const { x, y } = await tab.button("Kg7").boundingBox();
    for (const clickCount of [1, 2]) {
      await tab.page.mouse.move(x + 5, y + 5);
      await tab.page.mouse.down({ clickCount });
      await tab.page.mouse.up({ clickCount });
      await tab.settled();
    }
    const lookups = tab.requests.filter(({ route }) => route !== "explain");
    expect([await tab.text("#moves"), lookups.length]).toEqual(["1. Kg7", 1]);
  });

  test("a file's games are chosen by their players, graded, and stepped through without losing a move", async () => {
    const tab = await visit(`/#fen=${MATE_IN_ONE}`, size);
    await tab.page.setInputFiles("#file", {
      name: "a.pgn",
      mimeType: "text/plain",
      buffer: Buffer.from(`${GAME}\n\n${SHORT}`),
    });
    await tab.page.fill("#game-filter", "reti");
    expect(await tab.text("#games")).toBe("Réti, Richard – <b>Pawn</b>");
    await tab.expectAccessible();
    await tab.page.fill("#game-filter", "long");
    await tab.press("Short – Long");
    expect([await tab.text("#title"), await tab.text("#tally")]).toEqual([
      "Short – Long",
      "4 moves graded, 1 blunder.",
    ]);

    await tab.press("Previous move");
    await tab.page.locator("#shortcuts .blunder").click();
    await tab.settled();
    expect(await tab.text("#message")).toMatch(/^2. Kh6 loses\. .*Kf6 would hold\.$/);
    expect(await tab.sees("#board")).toBe(true);
    await tab.move("g7f6");
    expect([await tab.text(".variation"), await tab.text('#moves [aria-current="true"]')]).toEqual([
      "2. Kf6",
      "2. Kf6",
    ]);
    await tab.expectAccessible();
    await tab.go("reload");
    await tab.press("Main line");
    expect(await tab.text("#moves")).toBe("1. Kg7 h4 2. Kh6?? 2. Kf6 2… h3?!");
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight"]) await tab.page.keyboard.press(key);
    expect(await tab.text('#moves [aria-current="true"]')).toBe("h4");
    await tab.go("goBack");
    expect(await tab.text("#message")).toMatch(/^White mates in 1/);
  });

  test("what is refused leaves the game and the text alone, and says why in sight", async () => {
    const tab = await visit(`/#fen=${RETI}&moves=h8g7`, size);
    for (const [text, cause] of [
      ["8/8/9/8/8/8/8/8 w", "rank 6 has 9 squares"],
      ["R3k2R/pp4pp/8/8/8/8/PP6/4K3 b", "no move can have given this check"],
      ["*", "no position and no moves"],
      [" ", "no position and no moves"],
      ['[Event "Empty"]', "no position and no moves"],
      ["1. e4 <b>x</b>", "<b>x</b>"],
    ]) {
      await tab.paste(text);
      expect(await tab.text("#open-request")).toContain(cause);
      expect([await tab.sees("#open-request"), await tab.page.inputValue("#pasted"), await tab.text("#moves")]).toEqual(
        [true, text, "1. Kg7"],
      );
    }
    await tab.expectAccessible();
  });

  test("a position is set up by hand, and trained", async () => {
    const tab = await visit(`/#fen=${RETI}`, size);
    await tab.press("Set up by hand");
    await tab.press("Kings only");
    await tab.press("White rook");
    await tab.touch("e4");
    await tab.press("Done");
    expect(await tab.text("#editor-request")).toContain("Black is in check although it is White's turn");
    await tab.expectAccessible();
    await tab.touch("e4", "h1");
    await tab.press("White king");
    await tab.touch("e6");
    await tab.press("Done");
    expect(await tab.text("#message")).toMatch(/^White mates in 1.* Rh8#/);
    await tab.press("Train from here");
    expect(await tab.text("#title")).toBe("Win with White");
    await tab.go("goBack");
    await tab.go("goBack");
    expect(await tab.text("#message")).toContain("Kg7");
  });
});

test("a position is read however it is pasted", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}`);
  const fen = RETI.replaceAll("_", " ");
  for (const [text, moves] of [
    [`${server.url}/#fen=${RETI}&moves=h8g7,h5h4&orientation=white`, "&moves=h8g7,h5h4"],
    [` localhost:3000/?fen=${encodeURIComponent(fen)}&moves=Kg7+h4\n`, "&moves=h8g7,h5h4"],
    [`${server.url}/board.png?fen=${RETI}&orientation=white`, ""],
    [`https://lichess.org/analysis/${RETI}`, ""],
    [fen.replaceAll("/", " / "), ""],
    [`position fen ${fen} moves h8g7 h5h4`, "&moves=h8g7,h5h4"],
    [`[FEN "${fen}"] Kg7 h4`, "&moves=h8g7,h5h4"],
  ]) {
    await tab.paste(text);
    expect([text, await tab.text("#open-request"), tab.page.url()]).toEqual([
      text,
      "",
      `${server.url}/#fen=${RETI}${moves}&orientation=white`,
    ]);
  }
});

test("a game shows where the tables begin, and what it could not grade", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}`);
  await tab.paste('[FEN "6K1/8/k1P5/7p/6N1/8/8/8 w - - 0 1"] 1. Kh8 hxg4 2. Kg7 g3 *');
  expect(await tab.text("#tally")).toMatch(/^3 moves graded.*No tables for 1 move/);
  await tab.page.getByText("Lucena has no tables for knight and pawn against pawn yet.").waitFor();
  await tab.press("Tables begin");
  expect(await tab.text('#moves [aria-current="true"]')).toBe("1. Kh8");
});

test("a game is graded to its end, however little each answer holds", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}`);
  await tab.page.route("**/play", async (route) => {
    const answer = await (await route.fetch()).json();
    answer.unreviewed = answer.moves.slice(0, -1).map((move, index) => {
      delete move.review;
      return { ply: index + 1, san: move.san, reason: "time" };
    });
    await route.fulfill({ json: answer });
  });
  await tab.paste(SHORT);
  expect(await tab.text("#tally")).toBe("4 moves graded, 1 blunder.");
  expect(tab.requests.filter(({ route }) => route === "play").map(({ moves }) => moves.length)).toEqual([4, 3, 2, 1]);
});

test("Chess960 games and null moves open, also from their links, but no null move is played", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}`);
  for (const [pgn, moves] of [
    ['[Variant "Chess960"] [FEN "4k3/8/8/8/8/8/8/RK6 w Q - 0 1"] 1. O-O-O Ke7 *', /^1. O-O-O\S* Ke7/],
    [`[FEN "${RETI}"] 1. Kg7 -- 2. Kf6 *`, /^1. Kg7 -- 2. Kf6/],
  ]) {
    await tab.paste(pgn);
    await tab.paste(tab.page.url());
    expect([await tab.text("#moves"), await tab.page.locator(".failure").count()]).toEqual([
      expect.stringMatching(moves),
      0,
    ]);
  }
  await tab.type("--");
  expect(await tab.text("#move-refusal")).toContain("Type one move");
});

test("a game keeps its tags, comments and variations through a new move and a reload", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}`);
  await tab.paste(`[Event "Study"] [Annotator "<i>Me</i>"] [FEN "${RETI.replaceAll("_", " ")}"]
{Two aims.} 1. Kg7! {<b>The</b> diagonal. [%clk 0:03:00]} h4 (1... Kb6 2. Kf6 {In time.}) 2. Kf6 1/2-1/2`);
  expect(await tab.text("#moves")).toBe("Two aims. 1. Kg7! <b>The</b> diagonal. 1… h4 1… Kb6 2. Kf6 In time. 2. Kf6");
  await tab.press("1… Kb6");
  await tab.type("Kg6");
  await tab.go("reload");
  expect(await tab.pieces()).toMatch(/white king g6/);
  await tab.expectAccessible();
  await tab.press("PGN");
  const pgn = (await tab.page.evaluate(() => navigator.clipboard.readText()))
    .replace(/\s+/g, " ")
    .replace(/([{(]) | ([})])/g, "$1$2");
  for (const part of ['[Event "Study"]', '[Annotator "<i>Me</i>"]', "{Two aims.}", "[%clk 0:03:00]"])
    expect(pgn).toContain(part);
  expect(pgn).toContain("(1... Kb6 2. Kf6 {In time.} (2. Kg6)) 2. Kf6 1/2-1/2");
});

test("a packed file in another encoding is read by a script that loads only then, under the path prefix", async () => {
  const scripts = [];
  const tab = await visit(`/stage/#fen=${MATE_IN_ONE}`, undefined, (context) =>
    context.route("**/stage/**", async (route) => {
      const url = route.request().url();
      if (url.includes(".js") && scripts.push(url) === 1) return route.abort();
      return route.fulfill({ response: await route.fetch({ url: url.replace("/stage/", "/") }) });
    }),
  );
  const choose = async (buffer) => {
    await tab.page.setInputFiles("#file", { name: "games", mimeType: "application/octet-stream", buffer });
    await tab.settled();
  };
  expect(scripts).toEqual([]);
  const packed = gzipSync(Buffer.from(`\ufeff${GAME}\n\n${SHORT}`, "utf16le"));
  await choose(packed);
  expect(await tab.text("#open-request")).toContain("could not be loaded");
  await tab.press("Retry");
  expect(await tab.text("#games")).toBe("Réti, Richard – <b>Pawn</b> Short – Long");
  await choose(packed.subarray(0, 40));
  expect(await tab.text("#open-request")).toMatch(/damaged|cut short/);
});

// A seeded walk over the page's real controls, which looks for states that no other test thought of.
import { Chess } from "chess.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RETI, visit } from "./browser.ts";

const CONTROLS = [
  "nav button, #actions button, #steps button, .failure button, #shortcuts button, #heading button:last-child",
  "#moves button, .quiet, .tile, #up-next button, #choice [type=checkbox]",
].join();
/** These open a new position. The lessons are those that the built-in tables hold. */
const OPENERS = /^(The opposition|.*Réti.*|.*Saavedra.*|Set up by hand|The day's exercise|Practise)$/;

/** The legal moves of the pieces that the board shows, other than promotions. The editor's board has none. */
async function movesOnBoard(tab) {
  const [, turn, pieces] = /(white|black) to move: (.*)/.exec(await tab.pieces()) ?? [];
  if (!turn) return [];
  const chess = new Chess(`8/8/8/8/8/8/8/8 ${turn[0]} - - 0 1`, { skipValidation: true });
  for (const [color, role, square] of pieces.split(", ").map((piece) => piece.split(" "))) {
    chess.put({ color: color[0], type: role === "knight" ? "n" : role[0] }, square);
  }
  return chess.moves({ verbose: true }).filter(({ promotion }) => !promotion);
}

const STEPS = {
  async move(tab, pick) {
    if (!(await tab.page.locator("#stage #board").count())) return;
    const move = pick(await movesOnBoard(tab));
    // No move is taken once an exercise is over, while Lucena owes a reply, or while an earlier move is on show.
    const isClosed = /Analyse it|You played|Back to the game|What about/.test(await tab.text("#side"));
    if (!move || isClosed) return;
    await tab.drag(...(await tab.locate(move.from, move.to)));
    // A lesson names a move that is not in its line, and every other view adds it to the list.
    const inLesson = await tab.page.locator("#lesson-text").count();
    expect(await tab.text(inLesson ? "#message" : "#moves")).toContain(move.san);
  },
  async press(tab, pick) {
    await pick(await tab.page.locator(CONTROLS).filter({ visible: true }).all()).click({ force: true });
  },
  async open(tab, pick) {
    await pick(await tab.page.getByText(OPENERS).filter({ visible: true }).all())?.click();
  },
  key: (tab, pick) => tab.page.keyboard.press(pick(["ArrowLeft", "ArrowRight"])),
  back: (tab) => tab.page.evaluate(() => navigation.canGoBack && navigation.back().finished.then(() => {})),
  reload: (tab) => tab.page.reload(),
  failNextRequest: (tab) =>
    tab.page.route(/\/(play|next-move|exercise|explain)$/, (route) => route.abort(), { times: 1 }),
};

async function expectNoAnswer(tab) {
  if ((await tab.button("Hint").count()) === 0) return;
  expect([await tab.shapes(), await tab.page.locator("#board .result:visible").count()]).toEqual([0, 0]);
  expect(await tab.text("#feedback")).not.toMatch(/Hint\.|was better/);
  // After many changes in a row, the address follows the page only after a pause.
  const showsHiddenGoal = async () =>
    tab.page.url().endsWith("goal=hidden") && !/to play$/.test(await tab.text("#title"));
  await expect.poll(showsHiddenGoal).toBe(false);
}

test.each([
  [1, `/#fen=${RETI}&goal=draw`],
  [2, "/"],
  [3, "/#lesson=opposition"],
  [4, "/#lesson=saavedra&seed=1"],
])("no step of walk %i from %s breaks the page or gives an answer away", async (seed, address) => {
  // The page draws its seeds from Math.random, and the day's from the date.
  const tab = await visit(address, undefined, async (context) => {
    await context.addInitScript(() => Object.assign(Math, { random: () => 0.25 }));
    await context.clock.setSystemTime("2027-01-02T12:00Z");
    await context.route("**/exercise", (route) =>
      route.continue({ postData: { seed, ...route.request().postDataJSON() } }),
    );
  });
  const names = [...Object.keys(STEPS), "move", "move", "move", "press", "press", "press", "press"];
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 90 });
  const pick = (choices) => choices[numbers.pop() % choices.length];
  while (numbers.length > 1) {
    await STEPS[pick(names)](tab, pick);
    await tab.settled(".waiting");
    if (await tab.page.locator("dialog[open]").count()) await tab.press("Cancel");
    expect(await tab.text("main")).not.toContain("Something went wrong");
    await expectNoAnswer(tab);
  }
});

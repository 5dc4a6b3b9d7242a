// A seeded walk over the page's real controls, which looks for states that no other test thought of.
import { Chess } from "chess.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RETI, visit } from "./browser.ts";

const BUTTONS =
  "nav button, #actions button, #steps button, .failure button, #shortcuts button, #heading button:last-child";
const OPENERS = ["Réti", "Saavedra", "Set up by hand"];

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
    const move = pick(await movesOnBoard(tab));
    // An exercise takes no move once it is over, or while Lucena owes a reply.
    if (!move || /Try again|Next exercise|You played/.test(await tab.text("#feedback"))) return;
    await tab.drag(...(await tab.locate(move.from, move.to)));
    expect(await tab.text("#moves")).toContain(move.san);
  },
  async press(tab, pick) {
    await pick(await tab.page.locator(BUTTONS).all()).click({ force: true });
  },
  async open(tab, pick) {
    const button = tab.button(pick(OPENERS));
    if (await button.count()) await button.click();
  },
  back: (tab) => tab.page.evaluate(() => navigation.canGoBack && navigation.back().finished.then(() => {})),
  reload: (tab) => tab.page.reload(),
  failNextRequest: (tab) => tab.page.route(/\/(play|next-move|exercise)$/, (route) => route.abort(), { times: 1 }),
};

test.each([1, 2])("no step of walk %i breaks the page or gives an answer away", async (seed) => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`);
  const names = [...Object.keys(STEPS), "move", "move", "press", "press", "press"];
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 80 });
  const pick = (choices) => choices[numbers.pop() % choices.length];
  while (numbers.length > 1) {
    await STEPS[pick(names)](tab, pick);
    await tab.settled(".waiting");
    if (await tab.page.locator("dialog[open]").count()) await tab.press("Cancel");
    expect(await tab.text("main")).not.toContain("Something went wrong");
    if ((await tab.button("Hint").count()) > 0) expect(await tab.page.locator(".cg-shapes g > *").count()).toBe(0);
  }
});

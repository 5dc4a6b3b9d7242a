// The page stays consistent when the player changes views, goes back, retries or uses the keyboard.
import { describe, expect, test } from "vitest";
import { exercise } from "../../lib/index.ts";
import { MATE_IN_ONE, PHONE, RETI, SIZES, TRAIN, visit } from "./browser.ts";

const LUCENA = "1K1k4/1P6/8/8/8/8/r7/2R5_w_-_-_0_1";
const focused = (tab) => tab.page.evaluate(() => document.activeElement.id || document.activeElement.tagName);

describe.each(SIZES)("on a %s", (_, size) => {
  test("each view takes a drag after a change of tabs, and Train shows no arrow of Analyse", async () => {
    const tab = await visit(`/#fen=${RETI}&goal=draw`, size);
    await tab.press("Analyse");
    await expect.poll(tab.shapes).toBeGreaterThan(0);
    await tab.press("Train");
    expect(await tab.shapes()).toBe(0);
    await tab.drag(...(await tab.locate("h8", "g7")));
    expect(await tab.text("#message")).toMatch(/^Kg7 holds/);
    await tab.press("Take back");
    await tab.press("Analyse");
    await tab.drag(...(await tab.locate("h8", "h7")));
    expect([await tab.text("#moves"), await tab.page.locator(".failure").count()]).toEqual(["1. Kh7??", 0]);
  });

  test("the editor takes dragged pieces, and keeps the rights and clocks that nobody changed", async () => {
    const fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R_w_Kq_d6_0_31";
    const tab = await visit(`/#fen=${fen}`, size);
    await tab.press("Set up by hand");
    await tab.press("Done");
    await tab.page.waitForSelector("#verdicts");
    expect(tab.page.url()).toContain(`#fen=${fen}&`);

    await tab.type("Ra2");
    await tab.press("Set up by hand");
    const [square] = await tab.locate("c3");
    const { x, y } = await tab.button("White knight").boundingBox();
    await tab.drag([x + 20, y + 20], square);
    expect(await tab.pieces()).toContain("white knight c3");
    await tab.press("Done");
    expect(tab.page.url()).toContain("#fen=r3k2r/8/8/3pP3/8/2N5/R7/4K2R_b_Kq_-_1_31&");
  });
});

test("an analysed game outlasts a visit to Train and a reload there", async () => {
  const tab = await visit(`/#fen=${RETI}&moves=h8g7,h5h4&ply=0`);
  await tab.press("Train from here");
  await tab.go("reload");
  await tab.press("Analyse");
  expect(await tab.text("#moves")).toBe("1. Kg7 h4");
});

test("other material has a text box", async () => {
  const tab = await visit(TRAIN);
  await tab.page.selectOption("select", "other");
  await tab.page.getByLabel("Your pieces, then Lucena's").fill("r v n");
  await tab.press("New exercise");
  expect(await tab.text("#subtitle")).toBe("Rook against knight · Easy");
});

test("an estimate sets no goal, and a lone king never has to win", async () => {
  const tab = await visit(`/#fen=${LUCENA}`);
  expect(await tab.text("#note")).toContain("the engine's estimate");
  await tab.page.getByText("no tables for rook and pawn against rook").waitFor();
  await tab.button("Train from here").click();
  await tab.expectAccessible();
  await tab.press("Play for a draw");
  expect(await tab.text("#title")).toBe("Hold the draw with White");
  await tab.press("Analyse");
  const loneKing = "4k3/ppp5/8/8/8/8/8/4K3_w";
  await tab.paste(loneKing);
  await tab.press("Train from here");
  expect(await tab.text("#title")).toBe("Hold the draw with White");
  expect(await (await visit(`/#fen=${loneKing}&goal=win`)).text("#title")).toBe("Hold the draw with White");
});

test.each([
  ["", "#message", /holds the draw/],
  ["&goal=win", "#title", /^Hold the draw/],
])(
  "a tablebase server that is down is not a missing table, and Retry gets the verdict: %s",
  async (goal, selector, verdict) => {
    const tab = await visit(`/#fen=${RETI}${goal}`, undefined, (context) =>
      context.route("**/next-move", async (route) => {
        if (route.request().postDataJSON().exact)
          return route.fulfill({ status: 503, json: { code: "tablebase-unavailable" } });
        return route.fulfill({ json: { ...(await (await route.fetch()).json()), exact: false, summary: "A guess." } });
      }),
    );
    expect(await tab.text("#board-request")).toContain("The online tables are not answering.");
    expect(await tab.text("#feedback")).not.toMatch(/no tables|cannot be graded/);
    await tab.context.unrouteAll();
    await tab.button("Retry").focus();
    await tab.page.keyboard.press("Enter");
    await tab.settled();
    expect([await tab.text(selector), await focused(tab)]).toEqual([expect.stringMatching(verdict), "board-request"]);
  },
);

test("a link with an ending and a seed gives that exercise, or says what is wrong with it", async () => {
  const { fen } = await exercise({ ending: "KRvKP", seed: 3 });
  expect((await visit("/?ending=KRvKP&seed=3")).page.url()).toContain(`#fen=${fen.replaceAll(" ", "_")}&goal=`);
  const wrong = await visit("/?ending=KRvKP&seed=three");
  expect(await wrong.text("#next-request")).toContain("seed");
  await wrong.expectAccessible();
  await wrong.press("New exercise");
  expect(await wrong.text("#subtitle")).toContain("Easy");
});

test("a Chess960 FEN opens, and so does a FEN followed by moves", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE}`);
  await tab.paste("bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1");
  expect(tab.page.url()).toContain("_w_GEge_-_0_1&chess960=true");
  const fen = RETI.replaceAll("_", " ");
  for (const text of [
    `${fen} Kg7 h4`,
    `${fen}\n1. Kg7 h4 *`,
    `${fen.slice(0, -4)} 1.Kg7 h4`,
    `${fen.slice(0, -8)} h8g7 h5h4`,
  ]) {
    await tab.paste(text);
    expect([text, await tab.text("#open-request"), await tab.text("#moves")]).toEqual([text, "", "1. Kg7 h4"]);
  }
  await tab.paste(`${fen} 1. Kg7 {Two aims.} (1. c7) h4`);
  expect(await tab.text("#moves")).toBe("1. Kg7 Two aims. 1. c7 1… h4");
  await tab.paste(`${fen} 1. e4 e5`);
  expect(await tab.text("#open-request")).toContain("is illegal for White");
});

test("Back closes the promotion dialog", async () => {
  const tab = await visit("/#fen=8/2P5/8/8/3r4/8/2K5/k7_w&goal=win");
  await tab.press("Analyse");
  await tab.press("Train from here");
  for (let entries = 2; entries > 0; entries--) {
    await tab.touch("c7", "c8");
    await tab.page.waitForSelector("dialog[open]");
    await tab.go("goBack");
    expect(await tab.pieces()).toContain("white pawn c7");
  }
});

test("Enter twice on Try again uses no hint, and keeps the keyboard's place", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`);
  await tab.move("h8h7");
  await tab.button("Try again").focus();
  for (const key of ["Enter", "Enter"]) await tab.page.keyboard.press(key);
  await tab.settled();
  expect([await tab.text("#message"), await focused(tab)]).toEqual([expect.stringMatching(/^Your move/), "actions"]);
});

test.each([320, 390])("at %i px, buttons stay put, targets have 44 px, and no text is cut", async (width) => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`, { ...PHONE, viewport: { width, height: 640 } });
  const measure = () =>
    tab.page.evaluate(() => {
      const controls = [...document.querySelectorAll("button, select, summary, input:not([hidden], [type=checkbox])")];
      const small = controls.filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44);
      const cut = [...document.querySelectorAll("#title, caption, #verdicts, #actions button")].filter(
        (text) =>
          text.scrollWidth > text.clientWidth || (text.id !== "verdicts" && text.scrollHeight > text.clientHeight),
      );
      const { top, height } = document.getElementById("actions").getBoundingClientRect();
      return {
        faulty: [...small, ...cut].map(({ outerHTML }) => outerHTML.slice(0, 80)),
        row: [Math.round(top + scrollY), height],
      };
    });
  const staysPut = async (steps) => {
    const { row } = await measure();
    for (const step of steps) {
      await step();
      expect(await measure()).toEqual({ faulty: [], row });
    }
  };
  const presses = (...names) => names.map((name) => () => tab.press(name));
  await staysPut([
    () => tab.move("h8h7"),
    ...presses("Try again", "Hint", "Show piece", "Show move"),
    () => tab.move("h8g7"),
  ]);
  await tab.press("Analyse");
  await staysPut([...presses("First position"), () => tab.move("h8h7"), ...presses("Play best move")]);
  await tab.press("Set up by hand");
  await staysPut(presses("Initial position"));
});

test("a link to a lost position opens as an analysis, and Train still works", async () => {
  const tab = await visit(`/#fen=${MATE_IN_ONE.replace("_w_", "_b_").replace("7R", "2R5")}&goal=draw`);
  expect(await tab.text("#title")).toBe("Analysis");
  await tab.press("Train");
  expect(await tab.text("#subtitle")).toContain("Easy");
});

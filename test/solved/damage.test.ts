import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { exactValue } from "../../bench/repetition.ts";
import { codesIn } from "../../bench/table-census.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { assetPath } from "../../lib/assets.ts";
import { lucenaOn } from "../../lib/lucena.ts";
import { createSources } from "../../lib/sources.ts";
import { embeddedTablebase } from "../../lib/tablebase/solved/tablebase.ts";
import { listening } from "../support/observer.ts";
import { scratchFolder } from "../support/run.ts";

const built = (ending) => readFileSync(assetPath("tables", `${ending}.lucena`));

test("one flipped bit, anywhere, is caught", () => {
  const rng = new RandomPositions(6);
  for (let round = 0; round < 200; round++) {
    const bytes = built("KPvK");
    bytes[rng.below(round % 2 ? bytes.length : 40)] ^= 1 << rng.below(8);
    expect(() => codesIn("KPvK", bytes)).toThrow(/^it/);
  }
});

test.each([
  ["cut short", built("KRvK").subarray(0, -1), "cut short"],
  ["empty", Buffer.alloc(0), "no table"],
  ["another ending's", built("KQvK"), "damaged"],
  ["of a later format", Buffer.concat([Buffer.from("LUCENA\x02"), built("KRvK").subarray(7)]), "format 2"],
])("a table that is %s is logged once with that cause, and what follows is no verdict", async (_, bytes, cause) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "KRvK.lucena"), bytes);
  const sources = { ...createSources({ thinkMs: 20 }), tablebases: [embeddedTablebase(folder)] };
  const causes = [];
  const observer = { ...listening().observer, warn: (message, error) => causes.push(`${message}: ${error.message}`) };
  const answer = await lucenaOn(() => sources).nextMove({ fen: "8/8/8/4k3/8/8/8/R3K3 w" }, { observer });
  expect(answer).toMatchObject({ exact: false, category: "unknown" });
  expect(causes).toEqual([expect.stringMatching(new RegExp(`KRvK.lucena: .*${cause}`))]);
});

test("a file of format 1 gives the same values as one built now", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "KPvK.lucena"), readFileSync(new URL("../fixtures/KPvK-v1.lucena", import.meta.url)));
  const [kept, rng] = [embeddedTablebase(folder), new RandomPositions(7)];
  for (let round = 0; round < 500; round++) {
    const position = rng.ending("KPvK");
    expect(kept.value(position, createContext())).toEqual(exactValue(position));
  }
});

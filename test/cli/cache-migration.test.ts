import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { localCache } from "../../cli/local-cache.ts";
import { createLucena } from "../../lib/index.ts";
import { dynamoDbCache } from "../../lib/tablebase/cache/dynamodb.ts";
import { decodeItem, encodeItem } from "../../lib/tablebase/cache/item.ts";
import { startDynamoDb } from "../support/dynamodb.ts";
import { catchWarnings, filesUnder, startCacheProcesses, textsSetAside } from "../support/local-cache.ts";
import { scratchFolder } from "../support/run.ts";

/** The CLI of Lucena 1.0 wrote this folder: two answers, a mainline, an "unknown" that expires, and a 429. */
const FIXTURE = join(import.meta.dirname, "../fixtures/cache-folder-v1");
const ANSWERS = [
  "3K4/3P1k2/8/8/8/8/2r5/4R3 w - -",
  "8/8/8/8/3kp3/R7/7r/4K3 w - -",
  "mainline 3K4/3P1k2/8/8/8/8/2r5/4R3 w - -",
  "1K1k4/1P6/8/8/8/8/r7/2R5 w - -",
];
const PACE = { leasedUntil: 0, pausedUntil: 1798884311087, standardDue: 1798884255096, mainlineDue: 1798884310096 };

function oldFolder() {
  const folder = scratchFolder();
  cpSync(FIXTURE, folder, { recursive: true });
  return folder;
}

/** Holds the folder as Lucena 1.0 does. */
async function oldProcess(folder) {
  const dynamoDb = await startDynamoDb(folder);
  onTestFinished(dynamoDb.close);
  return dynamoDbCache(dynamoDb);
}

const answersIn = (cache) => Promise.all(ANSWERS.map((id) => cache.get(id)));
const paceIn = async (cache) => decodeItem("pace", await cache.get("pace"), 0);

test("every item and the pause carry over, and Lucena 1.0 can still use the folder", async () => {
  const [folder, warnings] = [oldFolder(), catchWarnings()];
  const answers = await answersIn(localCache(folder));
  expect(answers.map((item, index) => decodeItem(ANSWERS[index], item, 0))).not.toContain(undefined);
  expect(answers[3].expiresAt).toBe(1799489050);
  expect(await paceIn(localCache(folder))).toEqual(PACE);
  expect(await answersIn(await oldProcess(folder))).toEqual(answers);
  expect(warnings).toEqual([]);
});

test("processes that start together all see everything", async () => {
  const expected = await answersIn(await oldProcess(oldFolder()));
  const processes = await startCacheProcesses(4, oldFolder());
  for (const [pace, ...answers] of await Promise.all(processes.map(({ ask }) => ask("get", ["pace", ...ANSWERS]))))
    expect([decodeItem("pace", pace, 0), answers]).toEqual([PACE, expected]);
  expect(await Promise.all(processes.map(({ stderr }) => stderr))).toEqual(["", "", "", ""]);
});

test("a migration that was cut short is finished", async () => {
  const folder = oldFolder();
  const answers = await answersIn(localCache(folder));
  for (const file of filesUnder(join(folder, "lucena-items")))
    if (existsSync(file) && /"id":"(migrated|mainline)/.test(readFileSync(file, "utf8")))
      rmSync(join(file, ".."), { recursive: true });
  expect(await answersIn(localCache(folder))).toEqual(answers);
});

test("an old process may hold the folder: its later answers and pauses follow, but not its lease", async () => {
  const [folder, warnings] = [oldFolder(), catchWarnings()];
  const old = await oldProcess(folder);
  await old.set("pace", encodeItem("pace", { ...PACE, leasedUntil: 9e12 }));
  const cache = localCache(folder);
  expect([await answersIn(cache), await paceIn(cache)]).toEqual([await answersIn(old), PACE]);

  const ownPace = { ...PACE, standardDue: PACE.standardDue + 5 };
  await cache.set("pace", encodeItem("pace", ownPace));
  await cache.set(ANSWERS[0], encodeItem(ANSWERS[0], "newer"));
  await old.set("later", encodeItem("later", 1));
  await old.set("pace", encodeItem("pace", { ...PACE, pausedUntil: 9e12 }));
  const next = localCache(folder);
  expect(await next.get("later")).toEqual(encodeItem("later", 1));
  expect(await next.get(ANSWERS[0])).toEqual(encodeItem(ANSWERS[0], "newer"));
  expect([await paceIn(next), warnings]).toEqual([{ ...ownPace, pausedUntil: 9e12 }, []]);
});

test.each([
  ["CURRENT", { answers: true, pause: true }],
  ["MANIFEST-000013", { answers: true, pause: true }],
  ["000016.ldb", { answers: false, pause: true }],
  ["000015.log", { answers: true, pause: false }],
])("a garbled %s is named once and set aside, and the rest is saved", async (file, saved) => {
  const [folder, warnings] = [oldFolder(), catchWarnings()];
  const garbled = "junk\x01\0\x01".repeat(400);
  writeFileSync(join(folder, file), garbled);
  const answers = (await answersIn(localCache(folder))).every(Boolean);
  const pause = (await paceIn(localCache(folder))).pausedUntil === PACE.pausedUntil;
  expect({ answers, pause }).toEqual(saved);
  expect(warnings).toEqual([expect.stringContaining(`${folder} is damaged`)]);
  expect(textsSetAside(folder)).toHaveLength(4);
  expect(textsSetAside(folder)).toContain(garbled);
});

test.each(["CURRENT", "MANIFEST-000013", "000016.ldb"])("a missing %s is damage too", async (file) => {
  const [folder, warnings] = [oldFolder(), catchWarnings()];
  rmSync(join(folder, file));
  expect(await paceIn(localCache(folder))).toEqual(PACE);
  expect([warnings, textsSetAside(folder).length]).toEqual([[expect.stringContaining("is damaged")], 3]);
});

test("a folder of plain files from Lucena 2.0 opens, with its answer, its mainline and its pause", async () => {
  const [folder, warnings] = [scratchFolder(), catchWarnings()];
  cpSync(join(FIXTURE, "../cache-folder-v2"), folder, { recursive: true });
  const cache = localCache(folder);
  const { nextMove, play } = createLucena({ cache, tablebaseUrl: "off" });
  expect(await nextMove({ fen: ANSWERS[0] })).toMatchObject({ source: "cache", category: "win", dtz: 15 });
  expect(await play({ fen: ANSWERS[0], plies: "all", exact: true })).toMatchObject({ status: "checkmate" });
  expect((await paceIn(cache)).pausedUntil).toBe(1798903968757);
  expect(await cache.swap("pace", encodeItem("pace", PACE), (await cache.get("pace")).token)).toBe(true);
  expect([await paceIn(localCache(folder)), warnings]).toEqual([PACE, []]);
});

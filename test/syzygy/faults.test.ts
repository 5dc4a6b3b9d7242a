import { cpSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { folderStore } from "../../lib/tablebase/files/folders.ts";
import { Flag } from "../../lib/tablebase/syzygy/header.ts";
import { writeEnding } from "./endings.ts";
import { fuzz } from "./fuzz.ts";
import { positionOf, reading, scratchFolder, slowStore } from "./support.ts";
import { writeTable } from "./writer.ts";

const sound = scratchFolder();
const WON = positionOf("8/8/8/4k3/8/8/8/R3K3 w");

beforeAll(() => {
  writeEnding(sound, "KRvK", Flag.exactWins | Flag.mapped);
  writeEnding(sound, "KPvK");
});
afterEach(() => vi.useRealTimers());

function copy() {
  const folder = scratchFolder();
  cpSync(sound, folder, { recursive: true });
  return folder;
}

const wait = (milliseconds) => vi.setSystemTime(Date.now() + milliseconds);

describe.each([
  ["a folder", (folder) => folder, 3000],
  ["a slow store", slowStore, 600_000],
])("in %s", (_, storeOf, noticedWithinMs) => {
  test.each([
    ["cut short", "KRvK.rtbw", (path) => truncateSync(path, 1000), "cut short"],
    ["cut to a size that could be right", "KRvK.rtbz", (path) => truncateSync(path, 64 * 100 + 16), "cut short"],
    ["empty", "KRvK.rtbz", (path) => truncateSync(path, 0), "no Syzygy file"],
    ["a web page", "KRvK.rtbw", (path) => writeFileSync(path, "<html>Not found</html>"), "no Syzygy file"],
    ["of the other kind", "KRvK.rtbz", (path) => cpSync(join(sound, "KRvK.rtbw"), path), "no Syzygy file"],
    ["of another ending", "KRvK.rtbw", (path) => cpSync(join(sound, "KPvK.rtbw"), path), "not of KRvK"],
    ["wrong in its results", "KRvK.rtbw", (path) => writeTable(path, "RKk", [{ values: 2 }, { values: 0 }]), "best of"],
    ["wrong in its distances", "KRvK.rtbz", (path) => writeTable(path, "RKk", [{ values: 0 }]), "best of"],
  ])("a file that is %s is named once, and passed over until it is replaced", async (_, name, damage, cause) => {
    const folder = copy();
    damage(join(folder, name));
    const reader = reading(storeOf(folder));
    expect(await reader.probeMoves(WON)).toBeUndefined();
    wait(noticedWithinMs);
    expect([await reader.probeMoves(WON), await reader.value(WON)]).toEqual([undefined, undefined]);
    expect((await reader.probeMoves(positionOf("8/8/8/8/8/k7/4P3/4K3 w"))).own.outcome).toBe("win");

    renameSync(join(copy(), name), join(folder, name));
    wait(noticedWithinMs);
    expect(await reader.probeMoves(WON)).toEqual(reading(sound).probeMoves(WON));
    expect(reader.warnings).toHaveLength(1);
    expect(reader.warnings[0]).toContain(join(folder, name));
    expect(reader.warnings[0]).toContain(cause);
  });

  test("an ending is answered from when both its files are there until one goes", async () => {
    const folder = scratchFolder();
    const reader = reading(storeOf(folder));
    const outcomes = [(await reader.value(WON))?.outcome];
    for (const name of ["KRvK.rtbw", "KRvK.rtbz"]) {
      cpSync(join(sound, name), join(folder, name));
      wait(Math.min(noticedWithinMs, 30_000));
      outcomes.push((await reader.value(WON))?.outcome);
    }
    rmSync(join(folder, "KRvK.rtbw"));
    wait(noticedWithinMs);
    outcomes.push((await reader.value(WON))?.outcome);
    expect([outcomes, reader.warnings]).toEqual([[undefined, undefined, "win", undefined], []]);
  });
});

test("a sound copy in a later folder stands in for a damaged file", () => {
  const folder = copy();
  truncateSync(join(folder, "KRvK.rtbw"), 1000);
  expect(reading(folderStore([folder, sound])).probeMoves(WON)).toEqual(reading(sound).probeMoves(WON));
});

test("a file that cannot be read is named once, and tried again later", () => {
  const local = folderStore([sound]);
  const read = vi.fn((file, offset, length) => {
    if (file.name === "KRvK.rtbz") throw new Error("EACCES");
    return local.read(file, offset, length);
  });
  const reader = reading({ ...local, read });
  expect(reader.probeMoves(WON)).toBeUndefined();
  wait(3000);
  expect(reader.probeMoves(WON)).toBeUndefined();
  read.mockImplementation(local.read);
  wait(3000);
  expect(reader.probeMoves(WON).own.outcome).toBe("win");
  expect(reader.warnings).toEqual([expect.stringMatching(/KRvK\.rtbz.*EACCES/)]);
});

test.each(["KRvK", "KPvK"])("cut and bit-flipped files of %s cause no crash and no hang", async (ending) => {
  const files = ["rtbw", "rtbz"].map((kind) => [`${ending}.${kind}`, readFileSync(join(sound, `${ending}.${kind}`))]);
  const { noticed } = await fuzz(ending, new Map(files), new RandomPositions(1), 400);
  expect(noticed).toBeGreaterThan(100);
});

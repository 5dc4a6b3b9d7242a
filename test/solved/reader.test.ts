import { afterEach, expect, test, vi } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { assetPath } from "../../lib/assets.ts";
import { boardOf } from "../../lib/tablebase/board.ts";
import { folderStore } from "../../lib/tablebase/files/folders.ts";
import { TableReader } from "../../lib/tablebase/solved/reader.ts";
import { Directory } from "../../lib/tablebase/solved/table-file.ts";

afterEach(() => vi.restoreAllMocks());

test("unpacked blocks are kept while they fit in memory, and no longer", () => {
  const rng = new RandomPositions(4);
  const boards = Array.from({ length: 500 }, () => boardOf(rng.ending("KRvKP")));
  const unpack = vi.spyOn(Directory.prototype, "unpack");
  function secondPass(unpackedBytes) {
    const reader = new TableReader(folderStore([assetPath("tables")]), { packedBytes: 2 ** 22, unpackedBytes });
    const pass = () => boards.map((board) => reader.probe(board, createContext(), () => reader.lookUp(board)));
    pass();
    unpack.mockClear();
    return { codes: pass(), unpacked: unpack.mock.calls.length };
  }
  const [roomy, tight] = [secondPass(2 ** 26), secondPass(2 ** 20)];
  expect(roomy.unpacked).toBe(0);
  expect(tight.unpacked).toBeGreaterThan(300);
  expect(tight.codes).toEqual(roomy.codes);
});

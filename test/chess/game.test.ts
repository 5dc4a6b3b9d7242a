import { expect, test } from "vitest";
import { readGame } from "../../lib/pgn/read-game.ts";

const KNIGHTS = "Nf3 Nf6 Ng1 Ng8";
const ROOKS = "Rg1 Rg8 Rh1 Rh8";

test.each([
  ["the third occurrence", `${KNIGHTS} ${KNIGHTS}`, "threefold-repetition"],
  ["occurrences before a null move", `${KNIGHTS} -- -- ${KNIGHTS}`, "ongoing"],
  ["an occurrence with other castling rights", `Nf3 Nf6 ${ROOKS} ${ROOKS}`, "ongoing"],
  ["three occurrences after the rights were lost", `Nf3 Nf6 ${ROOKS} ${ROOKS} ${ROOKS}`, "threefold-repetition"],
  ["an occurrence with a legal en passant capture", `e4 a6 e5 d5 ${KNIGHTS} ${KNIGHTS}`, "ongoing"],
])("a game's status with %s", (_, moves, status) => expect(readGame({ moves }).game.status()).toBe(status));

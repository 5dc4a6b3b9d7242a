// The part of `nextMove` that Fathom's root probe does too. It is bundled as the library is.

import type { Chess } from "chessops/chess";
import { type Analysis, analyse } from "../lib/analysis/analyse.ts";
import { createContext } from "../lib/analysis/context.ts";
import { Game } from "../lib/chess/game.ts";
import { createSources } from "../lib/sources.ts";

export { readGame } from "../lib/pgn/read-game.ts";

const sources = createSources({});
const context = createContext({ timeLimitMs: Number.POSITIVE_INFINITY });

export const rank = (position: Chess): Promise<Analysis> => analyse(new Game(position), sources, context);

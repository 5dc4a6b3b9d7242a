import type { Chess } from "chessops/chess";
import { createSources } from "../lib/adapters/sources.ts";
import { type Analysis, analyse } from "../lib/analysis/analyse.ts";
import { startBudget } from "../lib/analysis/budget.ts";
import { Game } from "../lib/game/game.ts";

// The part of `nextMove` that Fathom's root probe does too. It is bundled as the library is.

export { readGame } from "../lib/game/read-game.ts";

const sources = createSources({});
const budget = startBudget({ timeLimitMs: Number.POSITIVE_INFINITY });

export const rank = (position: Chess): Promise<Analysis> => analyse(new Game(position), sources, budget);

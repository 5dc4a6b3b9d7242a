/** The ideas that an explanation can name. The text uses the first that applies, so the most telling come first. */
import type { IdeaFinder } from "./idea.ts";

export const ALL_IDEAS: readonly IdeaFinder[] = [];

import type { Ending } from "../../lib/chess/ending.ts";
import { byId, element } from "../dom.ts";
import { Failure } from "../failure.ts";
import { armiesOf, readEnding } from "../rules.ts";
import type { Difficulty, Goal } from "../session.ts";
import { capitalised, nameOfEnding } from "../words.ts";

const KEY = "lucena/1/choice";
const FIELDS = ["ending", "material", "goal", "difficulty"];
const MATES = "Checkmates";

/** The side that plays for the win comes first. */
const ENDINGS: Record<string, Ending[]> = {
  Pawns: ["KPvK", "KPvKP", "KPPvK"],
  [MATES]: ["KQvK", "KRvK", "KBBvK", "KBNvK"],
  Queens: ["KQvKP", "KQvKR", "KQvKB", "KQvKN", "KQvKQ"],
  Rooks: ["KRvKP", "KRvKB", "KRvKN", "KRvKR"],
  "Minor pieces": ["KBPvK", "KNPvK", "KPvKB", "KPvKN"],
  "With added tables": ["KRPvKR", "KPPvKP", "KQPvKQ", "KRBvKR", "KBPvKB", "KNPvKN", "KBBvKN", "KNNvKP"],
};

export interface Choice {
  /** The player's army first. */
  ending: Ending | undefined;
  goal: Goal;
  difficulty: Difficulty;
}

const form = byId<HTMLFormElement>("choice");
const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;

export function currentChoice(): Choice {
  const [goal, difficulty] = [field("goal").value as Goal, field("difficulty").value as Difficulty];
  const listed = field("ending").value;
  if (listed === "any") return { ending: undefined, goal, difficulty };
  if (listed !== "other") {
    const defended = armiesOf(listed as Ending)
      .reverse()
      .join("v");
    return { ending: (goal === "win" ? listed : defended) as Ending, goal, difficulty };
  }
  const ending = readEnding(field("material").value);
  if (!ending) throw new Failure("Name the pieces by their letters, yours first, such as KRP v KR.");
  return { ending, goal, difficulty };
}

function fitFields(): void {
  const ending = field("ending").value;
  const onlyWins = ENDINGS[MATES]?.includes(ending as Ending) ?? false;
  byId("material-field").hidden = ending !== "other";
  byId<HTMLInputElement>("goal-draw").disabled = onlyWins;
  if (onlyWins) field("goal").value = "win";
}

export function setUpChoice(): void {
  const groups = Object.entries(ENDINGS).map(([label, endings]) =>
    element("optgroup", { label }, ...endings.map((ending) => new Option(capitalised(nameOfEnding(ending)), ending))),
  );
  field("ending").append(new Option("Any ending", "any"), ...groups, new Option("Other material…", "other"));
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    for (const name of FIELDS) if (typeof saved[name] === "string") field(name).value = saved[name];
  } catch {
    // Without a saved choice the form keeps its own.
  }
  field("ending").value ||= "any";
  fitFields();
  form.onchange = () => {
    fitFields();
    try {
      localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(new FormData(form))));
    } catch {
      // The form itself holds the choice for as long as the page is open.
    }
  };
}

/** The form in which the player chooses an ending, a goal and a difficulty. Its values are stored. */
import type { ComponentChildren, VNode } from "preact";
import type { ExerciseParameters } from "../../lib/api/exercise/operation.ts";
import { armiesOf, type Ending, readEnding } from "../../lib/chess/ending.ts";
import { DIFFICULTIES, type Difficulty, GOALS, type Goal } from "../../lib/training/exercise/task.ts";
import { capitalised } from "../../lib/wording.ts";
import { nameOfEnding } from "../chess/wording.ts";
import { Button, Form, RadioGroup } from "../components/controls.tsx";
import { Card } from "../components/layout.tsx";
import { Failure } from "../failure.ts";
import { oneOf } from "../link.ts";
import { readItem, writeItem } from "../state/storage.ts";

const KEY = "choice";

/** A lone king has no draw to hold in these. */
export const CHECKMATES: Ending[] = ["KQvK", "KRvK", "KBBvK", "KBNvK"];

/** The side that plays for the win comes first. */
const ENDINGS: Record<string, Ending[]> = {
  Pawns: ["KPvK", "KPvKP", "KPPvK"],
  Checkmates: CHECKMATES,
  Queens: ["KQvKP", "KQvKR", "KQvKB", "KQvKN", "KQvKQ"],
  Rooks: ["KRvKP", "KRvKB", "KRvKN", "KRvKR"],
  "Minor pieces": ["KBPvK", "KNPvK", "KPvKB", "KPvKN"],
  "With added tables": ["KRPvKR", "KPPvKP", "KQPvKQ", "KRBvKR", "KBPvKB", "KNPvKN", "KBBvKN", "KNNvKP"],
};

interface Choice {
  ending: Ending | "any" | "other";
  /** The text that names the ending when it is "other". */
  material: string;
  goal: Goal;
  difficulty: Difficulty;
  hideGoal: boolean;
}

function storedChoice(): Choice {
  const { ending, material, goal, difficulty, hideGoal } = readItem(KEY);
  return {
    ending: oneOf([...Object.values(ENDINGS).flat(), "other" as const], ending) ?? "any",
    material: typeof material === "string" ? material : "",
    goal: oneOf(CHECKMATES, ending) ? "win" : (oneOf(GOALS, goal) ?? "win"),
    difficulty: oneOf(DIFFICULTIES, difficulty) ?? "easy",
    hideGoal: hideGoal === true,
  };
}

export const choosesToHideGoal = (): boolean => storedChoice().hideGoal;

/** The form's values as parameters of the API, which wants the player's army first. */
export function chosenParameters(): ExerciseParameters {
  const { ending, material, difficulty, hideGoal, ...choice } = storedChoice();
  // A player who had chosen the goal would know it. So the service chooses it, and the side is left to chance.
  const goal = hideGoal ? undefined : choice.goal;
  const attacks = hideGoal ? Boolean(oneOf(CHECKMATES, ending)) || Math.random() < 0.5 : goal === "win";
  if (ending === "any") return { goal, difficulty };
  if (ending !== "other") return { ending: attacks ? ending : armiesOf(ending).reverse().join("v"), goal, difficulty };
  const typed = readEnding(material);
  if (!typed) throw new Failure("Name the pieces by their letters, yours first, such as KRP v KR.");
  return { ending: typed, goal, difficulty };
}

/** The options of a `select`. In each value, the side that plays for the win comes first. */
export function EndingOptions(): VNode {
  return (
    <>
      {Object.entries(ENDINGS).map(([group, endings]) => (
        <optgroup key={group} label={group}>
          {endings.map((ending) => (
            <option key={ending} value={ending}>
              {capitalised(nameOfEnding(ending))}
            </option>
          ))}
        </optgroup>
      ))}
    </>
  );
}

interface ChoiceCardProps {
  onSubmit(): void;
  onDaily(): void;
  children: ComponentChildren;
}

export function ChoiceCard({ onSubmit, onDaily, children }: ChoiceCardProps): VNode {
  const choice = storedChoice();
  const change = (changes: Partial<Choice>): void => writeItem(KEY, { ...choice, ...changes });
  const onlyWins = Boolean(oneOf(CHECKMATES, choice.ending));
  return (
    <Card id="choice" title="Endless exercises">
      <Form class="stack" onSubmit={onSubmit}>
        <select
          aria-label="Ending"
          value={choice.ending}
          onChange={({ currentTarget }) => change({ ending: currentTarget.value as Choice["ending"] })}
        >
          <option value="any">Any ending</option>
          <EndingOptions />
          <option value="other">Other material…</option>
        </select>
        {choice.ending === "other" && (
          <label class="stack">
            Your pieces, then Lucena's
            <input
              placeholder="KRP v KR"
              autocomplete="off"
              spellcheck={false}
              value={choice.material}
              onInput={({ currentTarget }) => change({ material: currentTarget.value })}
            />
          </label>
        )}
        <div class="row even">
          <RadioGroup
            label="Goal"
            options={GOALS.map((value) => ({
              value,
              label: capitalised(value),
              disabled: choice.hideGoal || (onlyWins && value === "draw"),
            }))}
            value={choice.goal}
            onChange={(goal) => change({ goal })}
          />
          <RadioGroup
            label="Difficulty"
            options={DIFFICULTIES.map((value) => ({ value, label: capitalised(value) }))}
            value={choice.difficulty}
            onChange={(difficulty) => change({ difficulty })}
          />
        </div>
        <label class="field">
          Hide the goal, as in a game
          <input
            type="checkbox"
            checked={choice.hideGoal}
            onChange={({ currentTarget }) => change({ hideGoal: currentTarget.checked })}
          />
        </label>
        <div class="row even">
          <button type="submit" class="accent">
            New exercise
          </button>
          <Button onClick={onDaily}>The day's exercise</Button>
        </div>
      </Form>
      {children}
    </Card>
  );
}

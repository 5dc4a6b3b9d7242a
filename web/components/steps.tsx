/** The buttons and keys that step through a line of moves. */
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "./controls.tsx";

const STEPS = [
  { key: "Home", label: "First position", sign: "«" },
  { key: "ArrowLeft", label: "Previous move", sign: "‹" },
  { key: "ArrowRight", label: "Next move", sign: "›" },
  { key: "End", label: "Last position", sign: "»" },
];

interface StepsProps<Target> {
  /** Where each button leads: first, previous, next and last. A button without a target is disabled. */
  targets: readonly (Target | undefined)[];
  onGo(target: Target): void;
}

/** The targets in a line of `length` plies, of which `ply` are on the board. */
export function plyTargets(ply: number, length: number): (number | undefined)[] {
  return [0, ply - 1, ply + 1, length].map((to) => (to !== ply && to >= 0 && to <= length ? to : undefined));
}

/** Steps with the arrow keys, Home and End, unless a text box or a dialog needs them. */
export function useStepKeys<Target>({ targets, onGo }: StepsProps<Target>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { target, altKey, ctrlKey, metaKey, shiftKey } = event;
      const index = STEPS.findIndex(({ key }) => key === event.key);
      const typing = (target as Element).matches("input, textarea, select") && (target as HTMLInputElement).value;
      if (index < 0 || typing || altKey || ctrlKey || metaKey || shiftKey || document.querySelector("dialog")) return;
      event.preventDefault();
      if (targets[index] !== undefined) onGo(targets[index]);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export function Steps<Target>({ targets, onGo }: StepsProps<Target>): VNode {
  useStepKeys({ targets, onGo });
  return (
    <div id="steps" class="row even">
      {STEPS.map(({ label, sign }, index) => (
        <Button
          key={label}
          aria-label={label}
          disabled={targets[index] === undefined}
          onClick={() => onGo(targets[index] as Target)}
        >
          {sign}
        </Button>
      ))}
    </div>
  );
}

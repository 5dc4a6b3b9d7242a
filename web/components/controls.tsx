/** Buttons and other small controls, which behave alike for mouse, finger and keyboard. */
import type { ButtonHTMLAttributes, ComponentChildren, HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "disabled" | "onClick"> {
  onClick(): void;
  /** A disabled button can still hold the focus, so that the keyboard does not lose its place. */
  disabled?: boolean;
}

/** The button that took the latest single click. */
let firstClicked: EventTarget | null = null;
addEventListener(
  "click",
  ({ detail, target }) => {
    if (detail < 2) firstClicked = (target as Element).closest("button");
  },
  { capture: true },
);

export function Button({ onClick, disabled = false, ...attributes }: ButtonProps): VNode {
  const click = ({ detail, currentTarget }: MouseEvent): void => {
    // The first half of a double click may put another button under the pointer, which the player never meant.
    if (!disabled && (detail < 2 || currentTarget === firstClicked)) onClick();
  };
  return <button type="button" aria-disabled={disabled || undefined} onClick={click} {...attributes} />;
}

/**
 * Takes the focus when a focused control inside it disappears. The keyboard keeps its place that way,
 * and a second Enter cannot press whatever button came instead.
 */
export function FocusKeeper(attributes: HTMLAttributes<HTMLDivElement>): VNode {
  const element = useRef<HTMLDivElement>(null);
  const hadFocus = element.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) element.current?.focus({ preventScroll: true });
  });
  return <div ref={element} tabIndex={-1} {...attributes} />;
}

export interface Action {
  label: string;
  run(): void;
  primary?: boolean;
  disabled?: boolean;
}

/** A view's main buttons, in one row of fixed height. */
export function Actions({ actions }: { actions: readonly Action[] }): VNode {
  return (
    <FocusKeeper id="actions">
      {actions.map(({ label, run, primary, disabled }) => (
        <Button key={label} class={primary ? "primary" : undefined} disabled={disabled} onClick={run}>
          {label}
        </Button>
      ))}
    </FocusKeeper>
  );
}

interface RadioGroupProps<Value> {
  label: string;
  options: readonly { value: Value; label: string; disabled?: boolean }[];
  value: Value;
  onChange(value: Value): void;
}

export function RadioGroup<Value extends string>({ label, options, value, onChange }: RadioGroupProps<Value>): VNode {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={label}
            checked={option.value === value}
            disabled={option.disabled}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </fieldset>
  );
}

interface FormProps {
  class?: string;
  onSubmit(): void;
  children: ComponentChildren;
}

/** A form that the page handles itself. */
export function Form({ onSubmit, ...attributes }: FormProps): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return <form onSubmit={submit} {...attributes} />;
}

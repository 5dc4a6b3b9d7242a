export function byId<Element extends HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

/** Strings become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

export function button(label: string, onclick: () => void, more: Partial<HTMLButtonElement> = {}): HTMLButtonElement {
  return element("button", { type: "button", onclick, ...more }, label);
}

export function withCommands(text: string): (Node | string)[] {
  return text.split(/`(lucena [\w ]+)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/** Replaces what is in an element. Where that removes the focused button, the one in its place gets the focus. */
export function fill(id: string, ...children: (Node | string)[]): void {
  const container = byId(id);
  const buttons = (): HTMLElement[] => [...container.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLElement);
  container.replaceChildren(...children);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

export function onSubmit(id: string, action: () => void): void {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

export function reveal(target: Element): void {
  target.scrollIntoView({ block: "nearest" });
}

/** A button that the first half of a double click has put under the pointer is not the one that was meant. */
export function ignoreStrayClicks(): void {
  let meant: Element | null = null;
  const check = (event: MouseEvent): void => {
    const pressed = (event.target as Element).closest("button:not(.repeatable)");
    if (event.detail < 2) meant = pressed;
    if (!pressed || pressed === meant) return;
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("click", check, { capture: true });
}

import { byId, element, fill, withCommands } from "./dom.ts";

export type Tone = "plain" | "good" | "doubt" | "bad";

/** What the card next to the board says. */
export interface Message {
  tone: Tone;
  headline: string;
  detail: string;
}

export function showHeading(title: string, subtitle: string): void {
  byId("title").textContent = title;
  byId("subtitle").textContent = subtitle;
  document.title = `${title} · Lucena`;
}

/** Whether the message is new. One that is not is left alone, so that screen readers do not repeat it. */
export function showMessage({ tone, headline, detail }: Message): boolean {
  const parts = [element("strong", {}, headline), " ", element("span", {}, ...withCommands(detail))];
  byId("coach").className = `card ${tone}`;
  if (element("p", {}, ...parts).textContent === byId("message").textContent) return false;
  fill("message", ...parts);
  return true;
}

export function showNote(id: string, text: string): void {
  fill(id, ...withCommands(text));
}

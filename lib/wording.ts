/** Small helpers for text that people read: counts with their nouns, sizes, times, and users' text made safe to print. */

const plural = (count: number, noun: string): string => (count === 1 ? noun : `${noun}s`);

/** Such as "1 move" or "12 moves". */
export const counted = (count: number, noun: string): string => `${count} ${plural(count, noun)}`;

/** The same with thousands separators, for the totals of a database: "12,345 games". */
export const tallied = (count: number, noun: string): string => `${count.toLocaleString("en")} ${plural(count, noun)}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const UNITS = ["bytes", "KB", "MB", "GB", "TB"];

/** Such as "324 MB". */
export function sizeText(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = UNITS.findLastIndex((_, power) => power === 0 || rounded >= 1000 ** power);
  return `${rounded / 1000 ** power} ${UNITS[power]}`;
}

/** An estimated time, rounded so that it does not look exact: "40 seconds" or "3 minutes". */
export function durationText(seconds: number): string {
  if (seconds >= 90) return counted(Math.round(seconds / 60), "minute");
  return counted(Math.max(1, Math.ceil(seconds / 10)) * 10, "second");
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the purpose
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029]/g;
const BIDI_CONTROLS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/**
 * Users' text without the characters that a terminal would act on: those that start an escape sequence, move the cursor
 * or change the direction of writing. Line breaks and tabs stay.
 */
export function printable(text: string): string {
  return text
    .replace(/\r(?!\n)/g, "\n")
    .replace(CONTROLS, " ")
    .replace(BIDI_CONTROLS, "");
}

/** Makes text safe inside an HTML element or a quoted attribute. */
export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

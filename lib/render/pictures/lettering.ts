// Writes the few words that pictures have. Letters are strokes in a box of 6 by 10, so that no font is needed.

const STROKES: Record<string, string> = {
  a: "M5.5 3v5M5.5 5.5a2.5 2.5 0 1 0 0 .01",
  b: "M.5 0v8M5.5 5.5a2.5 2.5 0 1 0 0 .01",
  c: "M5 3.7a2.5 2.5 0 1 0 0 3.6",
  d: "M5.5 0v8M5.5 5.5a2.5 2.5 0 1 0 0 .01",
  e: "M.6 5.4h4.9a2.5 2.5 0 1 0-.8 1.9",
  f: "M2.5 8V2Q2.5 0 5 .2M1 3.3h3.7",
  g: "M5.5 3v5q0 2.8-4.3 2M5.5 5.3a2.4 2.4 0 1 0 0 .01",
  h: "M.8 0v8M.8 5.2a2.2 2.2 0 0 1 4.4 0V8",
  "1": "M1.5 2.5 3.5 1v8",
  "2": "M.8 2.8C1 .3 5.3.4 5.2 3.1 5.1 5 2.5 6.5.8 9h4.6",
  "3": "M.9 1.8c4.5-2.6 5.7 3 1.8 3 4.3 0 3 6-2 3.4",
  "4": "M4.3 9V1L.4 6.7h5.3",
  "5": "M5 1H1.4L1 4.6c5.5-1.8 5.5 6.4-.3 3.8",
  "6": "M4.6 1.1C2 1 .6 3.5.6 6.6M5.4 6.6a2.4 2.4 0 1 0 0 .01",
  "7": "M.6 1h4.8L2.2 9",
  "8": "M4.9 2.9a1.9 1.9 0 1 0 0 .01M5.2 6.9a2.2 2.1 0 1 0 0 .01",
  i: "M3 3.2V8M3 .7v.1",
  k: "M1 0v8M5 3 1 6.2M2.5 5l3 3",
  l: "M3 0v8",
  m: "M0 3v5M0 4.7a1.5 1.6 0 0 1 3 0V8M3 4.7a1.5 1.6 0 0 1 3 0V8",
  n: "M.8 3v5M.8 5.2a2.2 2.2 0 0 1 4.4 0V8",
  o: "M5.5 5.5a2.5 2.5 0 1 0 0 .01",
  r: "M1.5 3v5M1.5 5.5Q2 2.8 5 3.1",
  s: "M4.9 3.5C1.5 1.8-.3 4.9 3 5.5s1.5 3.7-2 2",
  t: "M2.5 1v5.5Q2.5 8.3 4.8 8M.8 3.2h3.9",
  u: "M5.2 3v5M5.2 5.8a2.2 2.2 0 0 1-4.4 0V3",
  v: "M.7 3 3 8l2.3-5",
  w: "M0 3l1.5 5L3 3.8 4.5 8 6 3",
  B: "M.8 0v8h2.4a2.2 2.2 0 0 0 0-4.4H.8h2a1.8 1.8 0 0 0 0-3.6z",
  W: "M-1.5 0l2 8 2-6.5 2 6.5 2-8",
  "?": "M1 2C1-.6 5.3-.4 5 2.2 4.8 3.8 3 3.8 3 5.5M3 8v.1",
};

/** Letters inherit these attributes from the group around them. */
export const PEN = 'fill="none" stroke="#eee" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round"';

const widthOf = (letter: string): number => ("il ".includes(letter) ? 3.5 : "Wmw".includes(letter) ? 8 : 6.8);

export function textWidth(text: string): number {
  return [...text].reduce((width, letter) => width + widthOf(letter), 0);
}

/** One letter, centred on a point. */
export function letterShape(letter: string, x: number, y: number): string {
  return `<path transform="translate(${x - 3} ${y - 5})" d="${STROKES[letter]}"/>`;
}

/** A line of text that starts at `left`, and is centred on `y`. */
export function textShape(text: string, left: number, y: number): string {
  const middleOf = (index: number): number => left + textWidth(text.slice(0, index)) + widthOf(text.charAt(index)) / 2;
  return [...text]
    .map((letter, index) => (letter === " " ? "" : letterShape(letter, Math.round(middleOf(index) * 4) / 4, y)))
    .join("");
}

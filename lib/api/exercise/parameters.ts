/** The parameters that choose an exercise: an ending, a lesson and a seed. */
import * as v from "valibot";
import { type Lifetime, NO_STORE, ONE_DAY } from "../../analysis/lifetime.ts";
import { readEnding } from "../../chess/ending.ts";
import { count, type Parameter, text } from "../parameter.ts";

const LONGEST_ENDING = 80;

export const ending: Parameter<string, undefined> = {
  schema: v.pipe(v.string(), v.maxLength(LONGEST_ENDING), v.regex(/^K[QRBNP]*vK[QRBNP]*$/)),
  description: "The material. The first army is the player's, and is to move.",
  expects: "two armies, such as KRvKP",
  fallback: undefined,
  fromText: (typed) => (typed.length <= LONGEST_ENDING && readEnding(typed)) || typed,
};

/** An id may be typed as a name, with capitals, accents and spaces: "Vančura" or "Key squares". */
export function lessonId(description: string): Parameter<string, undefined> {
  const fromText = (typed: string) =>
    typed.trim().toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/\s+/g, "-");
  return { ...text(description), fromText };
}

const DATE = /^\d{4}-\d\d-\d\d$/;
const number = count(
  0,
  Number.MAX_SAFE_INTEGER,
  undefined,
  "The same seed gives the same exercise. It is a number, a date or today, and by default a random number.",
);

export const seed: Parameter<number | string, undefined> = {
  ...number,
  schema: v.union([number.schema, v.literal("today"), v.pipe(v.string(), v.regex(DATE))]),
  expects: `${number.expects}, a date such as 2027-01-02, or today`,
  fromText(typed) {
    const value = number.fromText?.(typed);
    return typeof value === "string" && DATE.test(value) && !isInCalendar(value) ? undefined : value;
  },
};

function isInCalendar(date: string): boolean {
  return new Date(date).toJSON()?.startsWith(date) === true;
}

/** A date stands for the number with the same digits. Days are those of UTC. */
export function readSeed(given: number | string | undefined): { seed: number | undefined; lifetime: Lifetime } {
  if (typeof given !== "string") return { seed: given, lifetime: given === undefined ? NO_STORE : ONE_DAY };
  if (given !== "today") return { seed: Number(given.replaceAll("-", "")), lifetime: ONE_DAY };
  const now = new Date();
  const untilMidnight = ONE_DAY.maxAge - ((now.getTime() / 1000) % ONE_DAY.maxAge);
  return { ...readSeed(now.toISOString().slice(0, 10)), lifetime: { ...ONE_DAY, maxAge: Math.floor(untilMidnight) } };
}

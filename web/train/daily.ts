/** The day's exercise is the one whose seed is the date. Days are those of UTC, so everyone has the same one. */

/** The title under which it is shown and stored. */
export function dailyTitle(date: string): string {
  return `Exercise of ${new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" })}`;
}

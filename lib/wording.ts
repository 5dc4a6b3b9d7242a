const plural = (count: number, noun: string): string => (count === 1 ? noun : `${noun}s`);

export const counted = (count: number, noun: string): string => `${count} ${plural(count, noun)}`;

/** For the totals of a database, whose thousands are set apart. */
export const tallied = (count: number, noun: string): string => `${count.toLocaleString("en")} ${plural(count, noun)}`;

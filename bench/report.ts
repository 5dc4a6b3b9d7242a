// Writes the benchmarks' results as the rows of a Markdown table.

export interface Row {
  work: string;
  ours: number;
  unit: "µs" | "bytes" | "reads" | "%";
  /** What it is compared with. The figure is missing where that peer is not installed. */
  against?: [name: string, figure: number | undefined];
}

function show(figure: number, unit: Row["unit"]): string {
  const scales = { µs: ["µs", "ms", "s"], bytes: ["B", "KB", "MB", "GB"], reads: [""], "%": ["%"] }[unit];
  const step = Math.min(Math.max(Math.floor(Math.log10(figure) / 3), 0), scales.length - 1);
  return `${Number((figure / 1000 ** step).toPrecision(3))} ${scales[step]}`.trim();
}

export const HEADER = "| Work | Lucena | Compared with | Ratio |\n|:---|---:|:---|---:|";

export function formatRow({ work, ours, unit, against }: Row): string {
  const [name, theirs] = against ?? [];
  const ratio = theirs === undefined ? undefined : ours / theirs;
  const cells = [
    work,
    show(ours, unit),
    name ? `${name}: ${theirs === undefined ? "not installed" : show(theirs, unit)}` : "",
    ratio === undefined ? "" : String(Number(ratio.toPrecision(ratio < 1 ? 2 : 3))),
  ];
  return `| ${cells.join(" | ")} |`;
}

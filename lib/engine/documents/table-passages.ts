import { type PlacedText, passagesAt, span } from "./split-text";

interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

/** Few rows share a passage, so that a search's words are mostly found in one row. */
const GROUP_CHARACTERS = 400;
const ROWS_SAMPLED = 50;

const clean = (cell: string) => cell.normalize("NFC").replace(/\s+/g, " ").trim();
const filled = ({ cells }: Row) => cells.map(clean).filter(Boolean);

const NUMBER = /^[-+−(\p{Sc} ]*\d[\d.,:/' -]*[%)\p{Sc} ]*$/u;
const PERIOD = /^(19|20)\d\d([-/]\d\d){0,2}$/;
const ADDRESS = /^(https?:\/\/|[^\s@]+@[^\s@.]+\.)\S+$/;

/** A name is no number or address, and does not recur in its column. Years and dates are names above values of another kind. */
function looksLikeData(first: Row, below: Row[]): boolean {
  return first.cells.map(clean).some((value, at) => {
    const column = below.map(({ cells }) => clean(cells[at] ?? "")).filter(Boolean);
    if (PERIOD.test(value)) return column.length > 0 && column.every((other) => PERIOD.test(other));
    // Joined exports repeat their whole header.
    const recurs = below.some(({ cells }) => clean(cells[at] ?? "") === value && `${cells}` !== `${first.cells}`);
    return NUMBER.test(value) || ADDRESS.test(value) || (value !== "" && recurs);
  });
}

/** Each value stands beside its column's name, if it has one. Titles and notes above the header are a passage of their own. */
export function* tablePassages(rows: Row[]): Generator<PlacedText> {
  const widths = rows.slice(0, ROWS_SAMPLED).map((row) => filled(row).length);
  const headerAt = widths.findIndex((width) => width > Math.max(...widths) / 2);
  const header = rows[headerAt];
  if (!header) return;
  yield* grouped(rows.slice(0, headerAt), (row) => filled(row).join(" "));
  const names = header.cells.map(clean);
  const named = (value: string, column: number) => (names[column] ? `${names[column]}: ${value}` : value);
  const data = rows.slice(headerAt + 1);
  if (data.length === 0 || looksLikeData(header, data.slice(0, ROWS_SAMPLED))) {
    return yield* grouped([header, ...data], ({ cells }) => cells.map(clean).join(" | ").trim());
  }
  yield* grouped(data, ({ cells }) =>
    cells
      .map(clean)
      .flatMap((value, column) => (value ? named(value, column) : []))
      .join(" | "),
  );
}

function* grouped(rows: Row[], write: (row: Row) => string): Generator<PlacedText> {
  let group = { first: 0, last: 0, text: "" };
  const passages = () => passagesAt(span("Row", group.first, group.last), [group.text]);
  for (const row of rows) {
    const line = write(row);
    if (group.text && group.text.length + line.length < GROUP_CHARACTERS) {
      group = { ...group, last: row.number, text: `${group.text}\n${line}` };
    } else {
      yield* passages();
      group = { first: row.number, last: row.number, text: line };
    }
  }
  yield* passages();
}

import { columnsFor, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import {
  IMPORT_LIMITS,
  problemsInWords,
  type DateOrder,
  type DateQuestion,
  type ImportRefusal,
  type ImportReport,
  type Reading,
  type Remark,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { counted } from '#shared-types/values/words.ts';

const MAX_REMARKS = 1000;
const MAX_CHANGES = 100;

type Repeated = Remark & { repeats?: number };

/** The first remarks by row, and the number of all. */
class Remarks {
  count = 0;
  #kept: Repeated[] = [];

  add(remark: Remark): void {
    this.count++;
    if (this.#kept.push(remark) > 2 * MAX_REMARKS) this.#kept = this.first();
  }

  first(): Repeated[] {
    return this.#kept.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0)).slice(0, MAX_REMARKS);
  }
}

/** All that a pass over a file has to tell. Remarks name a column by its field, and are reported under the file's own heading. */
export class Findings {
  readonly headings = new Map<string, string>();
  readonly reading: Reading = { columns: [] };
  readonly counts = { created: 0, updated: 0, unchanged: 0 };
  readonly #kind: SheetKind;
  readonly #problems = new Remarks();
  readonly #notes = new Remarks();
  readonly #changes: ImportReport['changes'] = [];
  readonly #faultyCells = new Set<string>();
  readonly #topics = new Map<string, Repeated>();
  #dateQuestion: DateQuestion | undefined;

  constructor(kind: SheetKind) {
    this.#kind = kind;
  }

  get problemCount(): number {
    return this.#problems.count;
  }

  /** More problems would tell nobody anything, and each costs time and memory. */
  get hasSeenEnough(): boolean {
    return this.problemCount >= IMPORT_LIMITS.problems;
  }

  /** A cell gets one problem: any later one only follows from it. */
  problem(remark: Remark): void {
    const { size } = this.#faultyCells;
    if (this.#faultyCells.add(`${remark.row}/${remark.column}`).size > size) this.#problems.add(remark);
  }

  /** A missing column is told once, and not for every row. */
  missing(row: number, column: string): void {
    const label = this.#label(column);
    if (this.headings.has(column)) this.problem({ row, column, message: `${label} is required.` });
    else this.problem({ column, message: `The file has no “${label}” column, which row ${row} needs.` });
  }

  note(remark: Remark): void {
    this.#notes.add(remark);
  }

  /** One note for each topic, at its first row, with the number of rows that it applies to. */
  noteOnce(remark: Remark, topic = remark.message): void {
    const said = this.#topics.get(topic);
    if (!said) {
      this.#topics.set(topic, remark);
      this.note(remark);
    } else if (remark.row !== undefined) said.repeats = (said.repeats ?? 0) + 1;
  }

  twoWayDate(date: DateQuestion, order: DateOrder | undefined): void {
    if (!order) this.#dateQuestion = date;
    else {
      const first = order === 'mdy' ? 'month' : 'day';
      this.note({ message: `Dates are read with the ${first} first: ${date.written} is ${date[order]}.` });
    }
  }

  change(change: ImportReport['changes'][number]): void {
    this.counts[change.action === 'create' ? 'created' : 'updated']++;
    // Updates overwrite something, so new records never crowd them out of the preview.
    const listed = change.action === 'create' ? this.counts.created : this.counts.updated;
    if (listed <= MAX_CHANGES) this.#changes.push(change);
  }

  /** If day and month may be swapped, that is the only problem reported. */
  dateRefusal(): ImportRefusal | undefined {
    const question = this.#dateQuestion;
    return (
      question && {
        code: 'ambiguous_dates',
        field: 'dateOrder',
        message: `Row ${question.row}: is ${question.written} ${question.mdy} or ${question.dmy}? Send dateOrder as mdy (month first) or dmy (day first). Nothing was saved.`,
        dateQuestion: question,
        reading: this.reading,
      }
    );
  }

  problemRefusal(): ImportRefusal | undefined {
    const problems = this.#underHeadings(this.#problems);
    const [first] = problems;
    if (!first) return undefined;
    const place =
      first.row === undefined ? '' : `Row ${first.row}${first.column ? `, ${first.column}` : ''}: `;
    return {
      code: 'invalid',
      field: 'file',
      message: `The file has ${problemsInWords(this.problemCount)}, so nothing was saved. ${place}${first.message}`,
      problems,
      problemCount: this.problemCount,
      ...this.#howRead(),
    };
  }

  report(rows: number, dryRun: boolean): ImportReport {
    return {
      kind: this.#kind,
      dryRun,
      rows,
      ...this.counts,
      changes: this.#changes,
      notes: this.#underHeadings(this.#notes),
      noteCount: this.#notes.count,
      ...this.#howRead(),
    };
  }

  #howRead(): Pick<ImportReport, 'reading' | 'ignoredColumns'> {
    const { reading } = this;
    const ignoredColumns = reading.columns.filter(({ field }) => !field).map(({ heading }) => heading);
    return { ignoredColumns, reading };
  }

  #label(column: string): string {
    return columnsFor(this.#kind)[column]?.label ?? column;
  }

  #underHeadings(remarks: Remarks): Remark[] {
    return remarks.first().map(({ row, column, message, repeats }) => ({
      row,
      message: repeats ? `${message} Likewise in ${counted(repeats, 'more row')}.` : message,
      column: column && (this.headings.get(column) ?? this.#label(column)),
    }));
  }
}

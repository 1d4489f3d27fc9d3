import type { ReactElement, ReactNode } from 'react';
import { puritiesIn } from '#shared-types/lab-reports/figures.ts';
import type { LibraryLot } from '#shared-types/public/library.ts';
import { daysBetween, formatDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { isolated } from '#shared-types/values/text-direction.ts';
import { LOT_STANDINGS } from './library-lot.tsx';

interface Reading {
  lot: LibraryLot;
  date: CalendarDate | null;
  result: string;
  pass: boolean;
}

interface Point {
  date: CalendarDate;
  percent: number;
  pass: boolean;
}

const [WIDTH, HEIGHT] = [360, 150];
const PLOT = { left: 48, right: 350, top: 10, bottom: 122 };
/** The scale reaches at least this low, so that tenths of a percent do not look like swings. */
const HIGHEST_FLOOR = 95;

/** Every purity that was reported for these lots, superseded and failed ones too. */
export function PurityOverTime({ lots }: { lots: LibraryLot[] }): ReactNode {
  const readings: Reading[] = lots
    .flatMap((lot) =>
      lot.reports.flatMap(({ reportDate, results }) =>
        results
          .filter(({ test }) => test === 'purity')
          .map(({ result, pass }) => ({ lot, date: reportDate, result, pass })),
      ),
    )
    .sort((a, b) => (b.date ?? '').localeCompare(a.date ?? ''));
  if (readings.length === 0) return null;
  const points = readings.flatMap(pointOf);
  return (
    <section className="card">
      <h2>Purity over Time</h2>
      {points.length > 1 && <Chart points={points} />}
      {points.length > 1 && points.length < readings.length && (
        <p className="quiet small">
          Results with no date or no plain figure are in the table, but not in the chart.
        </p>
      )}
      <table>
        <caption className="quiet small">Every purity test of the lots on this page</caption>
        <thead>
          <tr>
            <th>Tested</th>
            <th>Lot</th>
            <th>Purity</th>
          </tr>
        </thead>
        <tbody>
          {readings.map(({ lot, date, result, pass }, index) => (
            <tr key={index}>
              <td>{date ? formatDate(date) : 'No date'}</td>
              <td>
                {isolated(lot.batchCode) +
                  (lot.verdict === 'verified' ? '' : ` (${LOT_STANDINGS[lot.verdict].toLowerCase()})`)}
              </td>
              <td>{`${isolated(result) || 'Passed'}${pass ? '' : ' (failed)'}`}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** The worst vial, and for "<80%" its bound. A result with no date or no plain figure is only in the table. */
function pointOf({ date, result, pass }: Reading): Point[] {
  const figures = puritiesIn(result).map(({ low, high }) => (low > 0 ? low : high));
  const percent = Number(Math.min(...figures).toFixed(3));
  return date && percent <= 100 ? [{ date, percent, pass }] : [];
}

/** Points alone: lots are separate, and a line would suggest a trend within one. `points` are newest first. */
function Chart({ points }: { points: Point[] }): ReactElement {
  const [first = '', last = ''] = [points.at(-1)?.date, points[0]?.date];
  const lowest = Math.min(...points.map(({ percent }) => percent));
  const floor = Math.min(HIGHEST_FLOOR, Math.floor(lowest / 5) * 5);
  const days = daysBetween(first, last);
  const xOf = (date: CalendarDate): number =>
    Math.round(
      PLOT.left + 8 + (days === 0 ? 0.5 : daysBetween(first, date) / days) * (PLOT.right - PLOT.left - 16),
    );
  const yOf = (percent: number): number =>
    Math.round(PLOT.top + ((100 - percent) / (100 - floor)) * (PLOT.bottom - PLOT.top));
  return (
    <svg
      className="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Purity from ${formatDate(first)} to ${formatDate(last)}. The table below has each figure.`}
    >
      {[floor, (floor + 100) / 2, 100].map((percent) => (
        <g key={percent}>
          <path d={`M${PLOT.left} ${yOf(percent)}H${PLOT.right}`} />
          <text x={PLOT.left - 6} y={yOf(percent) + 4} textAnchor="end">{`${percent}%`}</text>
        </g>
      ))}
      <text x={PLOT.left} y={HEIGHT - 6}>
        {formatDate(first)}
      </text>
      <text x={PLOT.right} y={HEIGHT - 6} textAnchor="end">
        {formatDate(last)}
      </text>
      {points.map(({ date, percent, pass }, index) =>
        pass ? (
          <circle key={index} cx={xOf(date)} cy={yOf(percent)} r={4} />
        ) : (
          <path key={index} className="failed" d={`M${xOf(date) - 4} ${yOf(percent) - 4}l8 8m0-8l-8 8`} />
        ),
      )}
    </svg>
  );
}

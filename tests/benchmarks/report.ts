export function median(samples: number[]) {
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)]! + sorted[Math.floor(sorted.length / 2)]!) / 2;
}

/** Runs each contender in turn, round after round, so that drift in the machine hits all alike. Returns their medians. */
export async function race<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<number>>,
) {
  const names = Object.keys(contenders) as Name[];
  const samples = names.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, name] of names.entries()) samples[index]!.push(await contenders[name]());
  }
  return Object.fromEntries(names.map((name, index) => [name, median(samples[index]!)])) as Record<
    Name,
    number
  >;
}

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

type Target = { atMost: number } | { atLeast: number };

const figure = (value: number, unit: string) =>
  `${value.toLocaleString('en-US', { maximumFractionDigits: value < 20 ? 1 : 0 })} ${unit}`;

function printRow(cells: string[], value: number, unit: string, target?: Target) {
  const bound = target && ('atMost' in target ? `≤ ${target.atMost}${unit}` : `≥ ${target.atLeast}${unit}`);
  const isMet = target && ('atMost' in target ? value <= target.atMost : value >= target.atLeast);
  console.log(`| ${[...cells, bound ?? '', target ? (isMet ? 'met' : '**missed**') : ''].join(' | ')} |`);
}

export function printHeading() {
  console.log('| Work | Measured | Baseline | Ratio | Target | Result |\n|---|--:|--:|--:|---|---|');
}

export function printRatio(work: string, measured: number, baseline: number, unit: string, target?: Target) {
  printRow(
    [work, figure(measured, unit), figure(baseline, unit), `${(measured / baseline).toFixed(2)}×`],
    measured / baseline,
    '×',
    target,
  );
}

export function printFigure(work: string, measured: number, unit: string, target?: Target) {
  printRow([work, figure(measured, unit), '', ''], measured, ` ${unit}`, target);
}

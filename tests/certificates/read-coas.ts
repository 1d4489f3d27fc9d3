import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readInNode } from './node-tools.ts';
import { outcomesOf, reportOf, type Labels, type Outcome } from './scores.ts';

const [given] = process.argv.slice(2);
// npm runs a script in the project's folder, wherever it was typed.
const folder = resolve(process.env.INIT_CWD ?? '.', given ?? '');
if (!given || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  console.error('Name a folder of certificates: npm run read-coas -- DIR');
  process.exit(2);
}

const labelsPath = join(folder, 'labels.json');
const labels = existsSync(labelsPath) ? (JSON.parse(readFileSync(labelsPath, 'utf8')) as Labels[]) : [];
const outcomes: Outcome[] = [];

for (const file of readdirSync(folder).sort()) {
  if (/^\.|\.(?:json|md)$/i.test(file) || !statSync(join(folder, file)).isFile()) continue;
  const start = performance.now();
  const { certificates, problem } = await readInNode(readFileSync(join(folder, file)));
  const seconds = Math.round(performance.now() - start) / 1000;
  const printed = certificates.map(
    ({ labelledDose, otherLots, purityText, netContentText, marks, page, ...values }) => values,
  );
  console.log(JSON.stringify({ file, seconds, certificates: printed }));
  if (problem) console.error(`${file}: ${problem}`);
  const truth = labels.find((entry) => entry.file === file);
  if (truth) outcomes.push(...outcomesOf(truth, certificates));
}

if (labels.length > 0) console.error(reportOf(outcomes));

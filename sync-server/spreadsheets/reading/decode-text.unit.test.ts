import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { Findings } from '../findings.ts';
import { decodeText } from './decode-text.ts';

const WESTERN = [
  'Álvarez',
  'García',
  'François',
  'Zoë',
  'Åkesson',
  'Søren Ødegård',
  'Núñez',
  'Conceição',
  'O’Neil',
  'Lefèvre',
  'Groß',
  'Íñigo',
  '5 µg',
  '2–8 °C',
  '€12.50',
  '£9',
];

function ordersOf(names: string[]) {
  const rows = names.map((name, index) => `#${1041 + index},ann@example.com,paid,2,BPC-157 10mg,${name}`);
  return ['Name,Email,Financial Status,Lineitem quantity,Lineitem name,Billing Name', ...rows].join('\n');
}

function readBack(text: string, encoding: string) {
  return decodeText(iconv.encode(text, encoding), undefined, new Findings('orders'));
}

test.each(WESTERN)('%s survives as the only accented text of a Western file, short or long', async (name) => {
  for (const others of [0, 200]) {
    const text = ordersOf([...Array(others).fill('Bea Sample'), name]);
    expect(await readBack(text, 'windows-1252')).toBe(text);
  }
});

test.each([
  ['windows-1250', ['Přemysl Čermák', 'Łukasz Żółć', 'Jiří Dvořák', 'Tomáš Němec']],
  ['windows-1251', ['Иван Петров', 'Сергей Смирнов', 'Наталья Орлова']],
])('a file that is clearly %s is not taken for Western', async (encoding, names) => {
  const text = ['Order,Customer', ...names.map((name, index) => `${1041 + index},${name}`)].join('\n');
  expect(await readBack(text, encoding)).toBe(text);
});

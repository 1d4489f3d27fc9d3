import sharp from 'sharp';
import { SHOP, type Product } from './catalogue.ts';

const GLASS = 'M352 150h96v34c0 26 62 30 62 78v250q0 28-28 28H318q-28 0-28-28V262c0-48 62-52 62-78z';

type Label = Pick<Product, 'name' | 'dose' | 'doseUnit' | 'color'>;

export function drawVial(product: Label): Promise<Buffer> {
  return sharp(Buffer.from(vialSvg(product)))
    .png()
    .toBuffer();
}

/** Left to right: edge, highlight, body, shade, edge. */
function cylinder(id: string, colors: string[]): string {
  const stops = [0, 0.2, 0.5, 0.85, 1].map(
    (offset, index) => `<stop offset="${offset}" stop-color="${colors[index]}"/>`,
  );
  return `<linearGradient id="${id}">${stops.join('')}</linearGradient>`;
}

function vialSvg({ name, dose, doseUnit, color }: Label): string {
  const words = name.split(' ');
  const nameSize = Math.min(38, 290 / Math.max(...words.map((word) => word.length)));
  const nameLines = words.map(
    (word, index) =>
      `<text x="400" y="${372 + (index - (words.length - 1) / 2) * nameSize * 1.1}" font-size="${nameSize}" fill="#1b2233">${word}</text>`,
  );
  const contents =
    doseUnit === 'mL'
      ? '<rect x="290" y="248" width="220" height="284" fill="#bfe0f7" opacity=".7"/>'
      : '<path d="M298 482q50-12 102-4t102-2v38q0 16-18 16H316q-18 0-18-16z" fill="#fff"/>';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600" viewBox="40 40 720 540">
    <defs>
      ${cylinder('glass', ['#b4c0d0', '#f4f8fc', '#dde5ef', '#cdd7e4', '#a9b6c8'])}
      ${cylinder('metal', ['#8b929c', '#f6f7f9', '#c5cad1', '#9aa1ab', '#7b828c'])}
      ${cylinder('round', ['#00000038', '#ffffff30', '#ffffff00', '#00000014', '#00000048'])}
      <radialGradient id="shadow"><stop stop-color="#1b2233" stop-opacity=".4"/><stop offset="1" stop-color="#1b2233" stop-opacity="0"/></radialGradient>
      <clipPath id="inside"><path d="${GLASS}"/></clipPath>
    </defs>
    <circle cx="400" cy="310" r="250" fill="${color}" opacity=".1"/>
    <ellipse cx="400" cy="540" rx="170" ry="20" fill="url(#shadow)"/>
    <path d="${GLASS}" fill="url(#glass)" stroke="#9aa8bb" stroke-width="2"/>
    <g clip-path="url(#inside)">${contents}</g>
    <path d="M308 268q2-28 40-46" fill="none" stroke="#fff" stroke-width="7" stroke-linecap="round" opacity=".85"/>
    <rect x="332" y="106" width="136" height="56" rx="9" fill="url(#metal)"/>
    <rect x="324" y="82" width="152" height="30" rx="8" fill="${color}"/>
    <rect x="324" y="82" width="152" height="30" rx="8" fill="url(#round)"/>
    <rect x="289" y="282" width="222" height="188" fill="#fff"/>
    <rect x="289" y="282" width="222" height="36" fill="${color}"/>
    <rect x="352" y="406" width="96" height="32" rx="16" fill="${color}"/>
    <g font-family="Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle">
      <text x="400" y="305" font-size="13" letter-spacing="1" fill="#fff">${SHOP.shopName.toUpperCase()}</text>
      ${nameLines.join('')}
      <text x="400" y="429" font-size="20" fill="#fff">${dose} ${doseUnit}</text>
      <text x="400" y="458" font-size="10" letter-spacing="1" fill="#5b6475">FOR RESEARCH USE ONLY</text>
    </g>
    <rect x="289" y="282" width="222" height="188" fill="url(#round)"/>
  </svg>`;
}

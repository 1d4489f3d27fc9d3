import { createLightTheme } from '@fluentui/tokens';
import { BRAND_RAMP } from '#shared-types/values/brand.ts';

const theme = createLightTheme(BRAND_RAMP);
const line = `1px solid ${theme.colorNeutralStroke2}`;

/** Inline in every page, so that the verdict needs one round trip. */
export const STYLES = `
* { box-sizing: border-box }
body { margin: 0; background: #f4f5f7; color: ${theme.colorNeutralForeground1}; font: 16px/1.5 ${theme.fontFamilyBase}; overflow-wrap: anywhere }
h1, h2, p, dl, dd { margin: 0 }
h1 { font-size: 24px; line-height: 1.25 }
h2 { font-size: 18px; line-height: 1.3 }
a { color: ${theme.colorBrandForegroundLink} }
svg { flex: none }
.masthead { background: #fff; border-bottom: ${line} }
.masthead > div, main, footer { max-width: 640px; margin: 0 auto; padding: 16px }
.masthead > div { display: flex; align-items: center; gap: 12px; padding-block: 10px; line-height: 1.3 }
.masthead img { max-width: 140px; height: 40px; object-fit: contain }
.masthead b { display: block }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px }
.card { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; padding: 16px; background: #fff; border: ${line}; border-radius: 10px }
.quiet, dt, footer { color: ${theme.colorNeutralForeground3} }
.small, footer { font-size: 14px }
footer { display: grid; gap: 8px; padding-bottom: 32px }
.banner { display: flex; gap: 14px; padding: 18px 16px; border: 1px solid; border-radius: 10px }
.banner > div { display: grid; gap: 4px }
.banner p { color: ${theme.colorNeutralForeground1}; white-space: pre-line }
.good { background: ${theme.colorPaletteGreenBackground1}; color: ${theme.colorPaletteGreenForeground2} }
.caution { background: #fff8dc; color: #664d00 }
.bad { background: ${theme.colorPaletteRedBackground1}; color: ${theme.colorPaletteRedForeground2} }
.neutral { background: ${theme.colorNeutralBackground4}; color: ${theme.colorNeutralForeground2} }
.tag { display: inline-block; padding: 1px 10px; border-radius: 12px; font-size: 13px; font-weight: 600; white-space: nowrap }
.tag.good { background: #dff3df }
.tag.caution { background: #fdf0bf }
.tag.bad { background: #fce3e4 }
.product { display: flex; align-items: center; gap: 16px }
.picture { display: grid; place-items: center; flex: none; width: 88px; height: 88px; border-radius: 8px; background: ${theme.colorNeutralBackground3}; color: ${theme.colorNeutralForeground4}; object-fit: contain }
.product h2 { font-size: 22px }
.code { font: 600 26px/1.25 ui-monospace, Menlo, Consolas, 'Roboto Mono', monospace; letter-spacing: .03em }
.facts > div { display: flex; justify-content: space-between; gap: 16px; padding: 10px 0; border-top: ${line} }
.facts > div:last-child { padding-bottom: 0 }
.facts dt { flex: none }
.facts dd { display: flex; flex-wrap: wrap; justify-content: flex-end; align-items: center; gap: 4px 8px; font-weight: 600; text-align: right }
.actions { display: flex; flex-wrap: wrap; gap: 8px }
.button { display: inline-flex; flex: 1 1 auto; align-items: center; justify-content: center; gap: 8px; min-height: 48px; padding: 8px 16px; border: 1px solid ${theme.colorNeutralStroke1}; border-radius: 6px; background: #fff; color: inherit; font: inherit; font-weight: 600; text-decoration: none; cursor: pointer }
.primary { border-color: transparent; background: ${theme.colorBrandBackground}; color: #fff }
.qr { justify-self: center; width: 180px; max-width: 100% }
.framed body { background: #fff }
.framed .masthead, .framed .unframed-only { display: none }
.framed main, .framed footer { max-width: none; padding: 8px; gap: 8px }
@media print { body { background: #fff } .actions { display: none } .card { break-inside: avoid } }
`.replace(/\s*([{};\n])\s*/g, (_, mark: string) => mark.trim());

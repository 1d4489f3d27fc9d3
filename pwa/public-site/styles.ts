import { createLightTheme } from '@fluentui/tokens';
import { BRAND_RAMP } from '#shared-types/values/brand.ts';

const theme = createLightTheme(BRAND_RAMP);
const line = `1px solid ${theme.colorNeutralStroke2}`;

/** Inline in every page, so that the verdict needs one round trip. */
export const STYLES = `
* { box-sizing: border-box }
body { margin: 0; background: #f4f5f7; color: ${theme.colorNeutralForeground1}; font: 16px/1.5 ${theme.fontFamilyBase}; overflow-wrap: anywhere }
[hidden], html:not(.scripted) .scripted-only { display: none !important }
h1, h2, h3, p, dl, dd, ol, ul { margin: 0 }
ol, ul { display: grid; gap: 6px; padding-left: 22px }
[tabindex='-1'] { outline: none }
h1 { font-size: 24px; line-height: 1.25 }
h2, h3 { font-size: 18px; line-height: 1.3 }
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
.suggestion a { display: inline-block; padding: 7px 0; font: 600 20px/1.5 ui-monospace, Menlo, Consolas, 'Roboto Mono', monospace; unicode-bidi: isolate }
.facts > div { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 2px 16px; padding: 10px 0; border-top: ${line} }
.facts > div:last-child { padding-bottom: 0 }
.facts dd { display: flex; flex-wrap: wrap; justify-content: flex-end; align-items: center; gap: 4px 8px; font-weight: 600; text-align: right }
.facts .basis { grid-column: span 2; color: ${theme.colorNeutralForeground3}; font-size: 14px; font-weight: 400 }
.report { display: flex; gap: 12px; padding-top: 12px; border-top: ${line} }
.report > a { flex: none; align-self: start }
.report img { display: block; width: 88px; height: 114px; border: ${line}; border-radius: 4px; object-fit: cover; object-position: top }
.report > div { display: grid; gap: 4px; align-content: start; min-width: 0 }
.report h3, .compact h3 { font-size: 16px }
.links { display: flex; flex-wrap: wrap; align-items: center; gap: 0 16px; margin-block: -6px }
.links a { padding: 10px 0 }
.links .code { font-size: 17px; line-height: 24px }
.links .end { margin-left: auto }
.actions { display: flex; flex-wrap: wrap; gap: 8px }
.button { display: inline-flex; flex: 1 1 auto; align-items: center; justify-content: center; gap: 8px; min-height: 48px; padding: 8px 16px; border: 1px solid ${theme.colorNeutralStroke1}; border-radius: 6px; background: #fff; color: inherit; font: inherit; font-weight: 600; text-decoration: none; cursor: pointer }
.primary { border-color: transparent; background: ${theme.colorBrandBackground}; color: #fff }
.qr { justify-self: center; width: 180px; max-width: 100% }
.button:disabled { border-color: ${theme.colorNeutralStrokeDisabled}; background: ${theme.colorNeutralBackgroundDisabled}; color: ${theme.colorNeutralForeground3}; cursor: not-allowed }
.contact { flex: 1 1 auto }
.contact summary { display: flex }
.contact summary::-webkit-details-marker { display: none }
.contact[open] { flex-basis: 100% }
.contact p { padding-top: 8px }
.intro, .field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px }
.intro { padding: 8px 0 4px }
.field label { font-weight: 600 }
.field input { width: 100%; min-height: 48px; padding: 8px 12px; border: 1px solid ${theme.colorNeutralStrokeAccessible}; border-radius: 6px; font: inherit; font-size: 18px }
.field-error { color: ${theme.colorPaletteRedForeground1} }
.divider { display: flex; align-items: center; gap: 12px }
.divider::before, .divider::after { content: ''; flex: 1; border-top: ${line} }
.toggle { display: flex; gap: 4px; padding: 4px; border-radius: 8px; background: ${theme.colorNeutralBackground4} }
.toggle label { display: flex; flex: 1; align-items: center; justify-content: center; gap: 8px; min-height: 44px; border-radius: 6px; font-weight: 600; cursor: pointer }
.toggle input { margin: 0; accent-color: ${theme.colorBrandBackground} }
.toggle label:has(:checked) { background: #fff; box-shadow: ${theme.shadow2} }
.for-batch, form:has([value='batch']:checked) .for-order { display: none }
form:has([value='batch']:checked) .for-batch { display: inline }
.stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px }
.card .banner { padding: 12px }
.card .banner svg { width: 28px; height: 28px }
.heading-row { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 8px }
.tag.code { font-size: 16px; white-space: normal }
.product-name { font-size: 20px; font-weight: 600 }
.compact { gap: 8px; padding: 12px }
.compact .banner { gap: 10px; padding: 8px 12px; font-size: 14px; line-height: 1.35 }
.compact .banner > div { gap: 2px }
.columns { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 4px 12px; font-size: 14px }
.columns dd { display: flex; flex-wrap: wrap; gap: 4px; font-weight: 600 }
.field.inline { grid-template-columns: minmax(0, 1fr) auto; gap: 8px }
.lots { gap: 10px; padding: 0; list-style: none }
.lot { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; padding-top: 8px; border-top: ${line} }
.results { display: flex; flex-wrap: wrap; gap: 4px 16px }
table { width: 100%; border-collapse: collapse; font-size: 14px }
caption { padding-bottom: 4px; text-align: left }
th, td { padding: 6px 8px 6px 0; border-top: ${line}; text-align: left; vertical-align: top }
td:first-child { white-space: nowrap }
.chart { width: 100%; max-width: 440px; font-size: 12px; fill: ${theme.colorNeutralForeground3} }
.chart path { stroke: ${theme.colorNeutralStroke2} }
.chart circle { fill: ${theme.colorBrandBackground} }
.chart .failed { stroke: ${theme.colorPaletteRedForeground2}; stroke-width: 2 }
.elsewhere { padding: 8px 12px; border: 1px solid; border-radius: 10px }
.notes { white-space: pre-line }
dialog { position: static; width: auto; margin: 0; padding: 0; border: 0; background: none; color: inherit }
dialog:modal { position: fixed; width: min(440px, 100vw - 24px); max-width: none; margin: auto; border-radius: 10px; box-shadow: ${theme.shadow64} }
dialog::backdrop { background: rgb(0 0 0 / 45%) }
.icon-button { flex: none; width: 48px; padding: 0; border: 0 }
.viewfinder { position: relative; height: min(340px, 45vh); overflow: hidden; border-radius: 8px; background: #111 }
.viewfinder video { width: 100%; height: 100%; object-fit: cover }
.viewfinder::after { content: ''; position: absolute; inset: 0; height: 70%; aspect-ratio: 1; margin: auto; border: 3px solid #fff; border-radius: 12px; box-shadow: 0 0 0 100vmax rgb(0 0 0 / 35%) }
.centered { text-align: center }
[aria-pressed='true'] { background: ${theme.colorBrandBackground2} }
#toasts { position: fixed; bottom: 16px; left: 16px; width: min(420px, 100vw - 32px); pointer-events: none }
.toast { display: grid; padding: 12px 16px; border-radius: 10px; background: ${theme.colorNeutralBackgroundInverted}; color: #fff; box-shadow: ${theme.shadow28} }
.toast.error { background: ${theme.colorStatusDangerBackground3} }
.framed body { background: #fff }
.framed .masthead, .framed .unframed-only { display: none }
.framed main, .framed footer { max-width: none; padding: 8px; gap: 8px }
.installed-only { display: none; max-width: 640px; margin: 0 auto; padding: 12px 16px 0 }
@media (display-mode: standalone) { .installed-only { display: block } }
@media print { body { background: #fff } .actions, form, #toasts { display: none !important } .card { display: block } .card > * + * { margin-top: 12px } h2 { break-after: avoid } .facts, .report, .lot, .compact, .banner, tr { break-inside: avoid } }
`.replace(/\s*([{};\n])\s*/g, (_, mark: string) => mark.trim());

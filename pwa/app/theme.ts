import { createLightTheme, type Theme } from '@fluentui/react-components';
import { BRAND_RAMP } from '#shared-types/values/brand.ts';

export const theme: Theme = {
  ...createLightTheme(BRAND_RAMP),
  fontFamilyMonospace: "ui-monospace, 'SF Mono', 'Cascadia Mono', Menlo, Consolas, 'Roboto Mono', monospace",
  // Read at arm's length, on a bench.
  fontSizeBase200: '13px',
  lineHeightBase200: '18px',
  fontSizeBase300: '15px',
  lineHeightBase300: '22px',
  borderRadiusMedium: '6px',
  borderRadiusXLarge: '10px',
};

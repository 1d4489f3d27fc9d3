import type { ReactElement } from 'react';
import { BRAND_RAMP } from '#shared-types/values/brand.ts';

/** A vial. It stands in until the shop uploads its own logo. */
export function LogoMark({ size }: { size: number }): ReactElement {
  return (
    <svg xmlns="http://www.w3.org/2000/svg" width={size} height={size} viewBox="0 0 64 64" aria-hidden="true">
      <rect width="64" height="64" rx="14" fill={BRAND_RAMP[80]} />
      <rect x="23" y="11" width="18" height="7" rx="2" fill="#fff" />
      <path d="M26 20h12v2l5 5v22a4 4 0 0 1-4 4H25a4 4 0 0 1-4-4V27l5-5z" fill="#fff" />
      <path d="M26 33v12m4-12v12m4.5-12v12M38 33v12" stroke={BRAND_RAMP[80]} strokeWidth="2" />
    </svg>
  );
}

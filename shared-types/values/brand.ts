/** The one brand ramp, from darkest to lightest, in the steps that Fluent's themes take. */
export const BRAND_RAMP = {
  10: '#050a1c',
  20: '#0c1533',
  30: '#111f4d',
  40: '#152965',
  50: '#19337e',
  60: '#1d3d96',
  70: '#2248ae',
  80: '#2a55c6',
  90: '#426ad4',
  100: '#5c7fde',
  110: '#7694e6',
  120: '#90a9ed',
  130: '#aabdf2',
  140: '#c3d1f7',
  150: '#dbe3fa',
  160: '#eff3fd',
};

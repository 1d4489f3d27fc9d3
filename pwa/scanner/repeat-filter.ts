/** About two seconds. A label that blurs or glares for less than that has not left. */
const FRAMES_TO_LEAVE = 4;

/** Returns a function to call for every frame. It says whether the frame's code has newly come into view. */
export function createRepeatFilter(): (text: string | undefined) => boolean {
  const lastSeenIn = new Map<string, number>();
  let frame = 0;
  return (text) => {
    frame += 1;
    if (text === undefined) return false;
    const framesAway = frame - (lastSeenIn.get(text) ?? -Infinity) - 1;
    lastSeenIn.set(text, frame);
    return framesAway >= FRAMES_TO_LEAVE;
  };
}

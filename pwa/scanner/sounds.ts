export type Sound = 'packed' | 'complete' | 'question' | 'stop';

interface Tune {
  wave: OscillatorType;
  /** Each a pitch in hertz and a length in seconds. */
  notes: [number, number][];
}

/** Told apart without looking: one high pip, a rising chime, two level notes, a low buzz. */
const TUNES: Record<Sound, Tune> = {
  packed: { wave: 'sine', notes: [[1319, 0.1]] },
  complete: {
    wave: 'sine',
    notes: [
      [1047, 0.1],
      [1319, 0.1],
      [1568, 0.25],
    ],
  },
  question: {
    wave: 'triangle',
    notes: [
      [587, 0.15],
      [587, 0.15],
    ],
  },
  stop: {
    wave: 'square',
    notes: [
      [196, 0.25],
      [147, 0.45],
    ],
  },
};
const GAP_SECONDS = 0.04;
const VOLUME = 0.3;

let audio: AudioContext | undefined;

/** Browsers allow sound only after a tap or a key, and a camera's read is neither. Call this from one. */
export function wakeSound(): AudioContext | undefined {
  try {
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  } catch {
    // A device with no sound still shows the colour and the words.
  }
  return audio;
}

export function play(sound: Sound): void {
  if (sound === 'stop' && 'vibrate' in navigator) navigator.vibrate([200, 80, 200]);
  const context = wakeSound();
  if (!context) return;
  const { wave, notes } = TUNES[sound];
  let start = context.currentTime;
  for (const [frequency, seconds] of notes) {
    const oscillator = new OscillatorNode(context, { type: wave, frequency });
    const volume = new GainNode(context, { gain: VOLUME });
    volume.gain.setTargetAtTime(0, start + seconds - 0.03, 0.01);
    oscillator.connect(volume).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(start + seconds);
    start += seconds + GAP_SECONDS;
  }
}

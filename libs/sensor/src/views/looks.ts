import type { Tone } from '../present/terminal.js';
import type { Standing } from './standing.js';

export type Hue = 'green' | 'blue' | 'purple' | 'amber' | 'red' | 'grey';

export interface Look {
  label: string;
  /** Each standing has its own, so that none is told by colour alone. No mark has an emoji form. */
  mark: string;
  hue: Hue;
}

/** In the order of a legend. */
export const LOOKS: Record<Standing, Look> = {
  interrupted: { label: 'interrupted', mark: '↻', hue: 'amber' },
  'needs-input': { label: 'needs input', mark: '?', hue: 'amber' },
  faulty: { label: 'faulty', mark: '✕', hue: 'red' },
  'in-flight': { label: 'in flight', mark: '◐', hue: 'blue' },
  'awaiting-merge': { label: 'awaiting merge', mark: '●', hue: 'blue' },
  startable: { label: 'startable', mark: '►', hue: 'green' },
  gated: { label: 'gated', mark: '◆', hue: 'purple' },
  'needs-design': { label: 'needs design', mark: '◇', hue: 'purple' },
  blocked: { label: 'blocked', mark: '■', hue: 'grey' },
  shelved: { label: 'shelved', mark: '–', hue: 'grey' },
  merged: { label: 'merged', mark: '✓', hue: 'grey' },
};

const TONES: Partial<Record<Hue, Tone>> = { green: 'green', blue: 'cyan', amber: 'yellow', red: 'red' };

export const standingCell = (standing: Standing): [string, Tone | undefined] => [
  LOOKS[standing].label,
  TONES[LOOKS[standing].hue],
];

import type { Standing } from '@workflow-status/envelope-schema';
import type { Tone } from './terminal.js';

export type Hue = 'green' | 'blue' | 'purple' | 'amber' | 'red' | 'grey';

export interface Badge {
  label: string;
  /** Each standing has its own, so that none is told by colour alone. No mark has an emoji form. */
  mark: string;
  hue: Hue;
}

/** In the order of a legend. */
export const BADGES: Record<Standing, Badge> = {
  interrupted: { label: 'interrupted', mark: '↻', hue: 'amber' },
  'needs-input': { label: 'needs input', mark: '?', hue: 'amber' },
  faulty: { label: 'faulty', mark: '✕', hue: 'red' },
  working: { label: 'working', mark: '◉', hue: 'blue' },
  'in-flight': { label: 'in flight', mark: '◐', hue: 'blue' },
  'awaiting-merge': { label: 'awaiting merge', mark: '●', hue: 'blue' },
  startable: { label: 'startable', mark: '►', hue: 'green' },
  gated: { label: 'gated', mark: '◆', hue: 'purple' },
  'needs-design': { label: 'needs design', mark: '◇', hue: 'purple' },
  blocked: { label: 'blocked', mark: '■', hue: 'grey' },
  dormant: { label: 'dormant', mark: '◌', hue: 'grey' },
  shelved: { label: 'shelved', mark: '–', hue: 'grey' },
  merged: { label: 'merged', mark: '✓', hue: 'grey' },
};

const TONES: Partial<Record<Hue, Tone>> = { green: 'green', blue: 'cyan', amber: 'yellow', red: 'red' };

export const standingCell = (standing: Standing): [string, Tone | undefined] => [
  BADGES[standing].label,
  TONES[BADGES[standing].hue],
];

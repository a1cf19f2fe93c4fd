export type { Need } from '../../model/action.js';
export type { Checking, HeldGroup, Outlook } from '../../model/queue.js';
export type { NextAnswer, WaitingItem, WorkItem } from './answer.js';
export { next, outlooksIn, type NextOptions } from './next.js';
export { renderNext, type NextTextOptions } from './render-next.js';
export { renderStatusLine } from './status-line.js';

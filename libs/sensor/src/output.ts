// What our own front ends share for printing. It is not part of the API.
export { renderSelfCheck } from './present/render.js';
export { toJson, wantsColor } from './present/text/terminal.js';
export { writeOutput } from './write-output.js';

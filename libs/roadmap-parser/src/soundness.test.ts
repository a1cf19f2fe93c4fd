import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { noisyDocument, RUNS } from '../test/arbitraries.js';
import { parseEverything } from '../test/documents.js';
import { flatten, scan, untick } from './index.js';

test('no parser throws, and every diagnostic is short, printable and on a real line', () => {
  const property = fc.property(noisyDocument, (text) => {
    const { length } = scan(text, 'f').lines;
    const faulty = parseEverything(text).filter(
      ({ line, message }) => line > length || message.length > 600 || flatten(message) !== message,
    );
    expect(faulty).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test('untick opens every box and changes nothing else', () => {
  const property = fc.property(noisyDocument, (text) => {
    const opened = scan(text, 'f').lines.map((line) => (line.box ? { ...line, box: ' ' } : line));
    expect(scan(untick(text), 'f').lines).toEqual(opened);
  });
  fc.assert(property, RUNS);
});

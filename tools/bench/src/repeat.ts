// Prints the median milliseconds of `sense()` in a warm process. Usage: repeat.js BACKEND, in the repository.
import { sense, type SenseOptions } from '@workflow-status/sensor';
import { median } from './measure.js';

const options: SenseOptions = { offline: true, gitBackend: process.argv[2] as SenseOptions['gitBackend'] };
const deadline = performance.now() + 10_000;
const times: number[] = [];
while (times.length < 200 && performance.now() < deadline) {
  const start = performance.now();
  await sense(options, { longLived: true });
  times.push(performance.now() - start);
}
console.log(median(times));

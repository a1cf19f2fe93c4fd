// Compares two surfaces, as `surface.js` describes them. TypeScript's own assignability would not do: it calls one
// more word in a result's vocabulary a break, and a removed optional field none.

/** Types that we make and a caller only hands back, so they may gain required fields. */
const HANDED_BACK = ['Reading', 'GitReader', 'NextAnswer'];

/** Types that callers write, although no exported function takes them. */
const WRITTEN_BY_CALLERS = / type (?:\w+Options|ConfigFile|SnapshotFile|Envelope)$/;

const membersOf = (shape) => shape.or ?? [shape];
const isWord = (shape) => typeof shape === 'string' && /^["\d]/.test(shape);
const widened = (shape) => (isWord(shape) ? (shape.startsWith('"') ? 'string' : 'number') : shape);
const kindOf = (shape) => (typeof shape === 'string' ? widened(shape) : (shape.generic ?? 'object'));
const label = (shape) => (typeof shape === 'string' ? shape : (shape.ref ?? kindOf(shape)));

function fieldsOf({ fields = {} }) {
  return new Map(
    Object.entries(fields).map(([key, shape]) => [key.replace(/\?$/, ''), { shape, optional: key.endsWith('?') }]),
  );
}

/** What a program that was written against `released` can no longer do with `current`, one line each. */
export function breaks(released, current) {
  const known = new Map();

  /** `given` says that the caller gives this value; otherwise the caller gets it. */
  function compare(old, now, given) {
    if (old === 'unknown' && !given) return [];
    const lost = membersOf(old).flatMap((member) => {
      const attempts = membersOf(now).map((other) => compareOne(member, other, given));
      const nearest = attempts.filter((found) => found !== null).sort((a, b) => a.length - b.length)[0];
      const isNarrowed = !given && ['null', 'undefined'].includes(member);
      return nearest ?? (isNarrowed ? [] : [`: can no longer be ${label(member)}`]);
    });
    const kinds = membersOf(old).map((member) => kindOf(member).replace('Readonly', ''));
    const strangers = membersOf(now).filter((member) => !kinds.includes(kindOf(member).replace('Readonly', '')));
    return [...lost, ...(given ? [] : strangers.map((member) => `: may now be ${label(member)}`))];
  }

  /** Null when the two are not of one kind. */
  function compareOne(old, now, given) {
    if (typeof old === 'string' || typeof now === 'string') {
      return old === now || widened(old) === now || (given ? now === 'unknown' : old === widened(now)) ? [] : null;
    }
    if (old.generic || now.generic) {
      const [from, to] = given ? [old, now] : [now, old];
      if (to.generic !== from.generic && to.generic !== `Readonly${from.generic}`) return null;
      if (now.of.length < old.of.length) return [`: is another ${now.generic}`];
      return old.of.flatMap((argument, index) => compare(argument, now.of[index], given));
    }
    if (!old.ref) return compareObjects(old, current.types[now.ref] ?? now, given);
    const key = JSON.stringify([old, now, given]);
    if (!known.has(key)) {
      // A type that holds itself is taken to fit until the comparison says otherwise.
      known.set(key, []);
      const isGiven = given && !HANDED_BACK.includes(old.ref);
      known.set(key, compareObjects(released.types[old.ref], current.types[now.ref] ?? now, isGiven));
    }
    return known.get(key);
  }

  const within = (step, found) => found.map((line) => step + line);

  function compareObjects(old, now, given) {
    const [oldFields, newFields] = [fieldsOf(old), fieldsOf(now)];
    const changed = [...oldFields].flatMap(([name, { shape }]) => {
      const field = newFields.get(name);
      return within(`.${name}`, field ? compare(shape, field.shape, given) : [': is gone']);
    });
    const demanded = [...newFields].filter(([name, { optional }]) => !optional && !oldFields.has(name));
    return [
      ...changed,
      ...(given ? demanded.map(([name]) => `.${name}: is new, and required`) : []),
      ...(old.index ? within('[]', now.index ? compare(old.index, now.index, given) : [': is gone']) : []),
      ...['call', 'new'].flatMap((how) => (old[how] ? within('()', compareCalls(old[how], now[how], given)) : [])),
    ];
  }

  /** A function that took one of our own values may ask for a part of it, since the whole still fits. */
  function compareParameter(old, now, given) {
    if (!given || !HANDED_BACK.includes(old.ref)) return compare(old, now, given);
    const whole = fieldsOf(current.types[old.ref]);
    const wanted = [...fieldsOf(current.types[now.ref] ?? now).keys()];
    return wanted.length > 0 && wanted.every((name) => whole.has(name)) ? [] : compare(old, now, given);
  }

  function compareCalls(old, now, given) {
    if (!now) return [': is gone'];
    const parameters = old.takes.flatMap((shape, index) =>
      within(`#${index + 1}`, now.takes[index] ? compareParameter(shape, now.takes[index], !given) : [': is gone']),
    );
    const needsMore = !given && now.needs > old.needs ? [': needs more arguments'] : [];
    return [...parameters, ...needsMore, ...compare(old.gives, now.gives, given)];
  }

  const files = released.files.filter((name) => !current.files.includes(name)).map((name) => `${name}: is gone`);
  const exports = Object.entries(released.exports).flatMap(([name, shape]) => {
    const now = current.exports[name];
    if (now === undefined) return [`${name}: is gone`];
    const directions = WRITTEN_BY_CALLERS.test(name) ? [false, true] : [false];
    return directions.flatMap((given) => within(name, compare(shape, now, given)));
  });
  return [...new Set([...files, ...exports])];
}

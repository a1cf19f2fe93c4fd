/** Remembers one result for each key, which is the first argument unless `keyOf` says otherwise. */
export function memoize<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
  keyOf?: (...args: Args) => unknown,
): (...args: Args) => Result {
  const results = new Map<unknown, Result>();
  return (...args) => {
    const key = keyOf ? keyOf(...args) : args[0];
    let result = results.get(key);
    if (result === undefined) results.set(key, (result = compute(...args)));
    return result;
  };
}

/** Lets at most `limit` calls be under way at once. The others wait their turn. */
export function limited<Args extends unknown[], Result>(
  limit: number,
  call: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (...args) => {
    if (running < limit) running++;
    else await new Promise<void>((start) => waiting.push(start));
    try {
      return await call(...args);
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}

interface Call<Question, Answer> {
  question: Question;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

/**
 * Turns a function that answers many questions into one that takes a single question. Those asked in one turn of the
 * event loop, or while a batch is under way, form the next batch.
 */
export function batched<Question, Answer>(
  answerAll: (questions: Question[]) => Promise<Answer[]>,
): (question: Question) => Promise<Answer> {
  const waiting: Call<Question, Answer>[] = [];
  let busy = false;

  async function flush(): Promise<void> {
    const calls = waiting.splice(0);
    try {
      const answers = await answerAll(calls.map((call) => call.question));
      calls.forEach((call, index) => call.resolve(answers[index] as Answer));
    } catch (error) {
      for (const call of calls) call.reject(error);
    }
    // Callers who were just answered get this turn to ask again.
    setImmediate(() => (waiting.length > 0 ? void flush() : (busy = false)));
  }

  return (question) =>
    new Promise((resolve, reject) => {
      waiting.push({ question, resolve, reject });
      if (!busy) setImmediate(flush);
      busy = true;
    });
}

/** Like `batched`. One absent blob or file fails a whole command, so after a failure each question is asked alone. */
export function batchedOrAlone<Question, Answer>(answerAll: (questions: Question[]) => Promise<Answer[]>) {
  const together = batched(answerAll);
  return (question: Question): Promise<Answer> =>
    together(question).catch(async () => (await answerAll([question]))[0] as Answer);
}

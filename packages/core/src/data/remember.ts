const MOST_ANSWERS = 1024;

/**
 * Keeps the answers of a pure function, since thousands of tenants tend to ask a few questions between them.
 * @param keyOf must hold everything that the answer depends on
 */
export function remember<Question, Answer>(
  keyOf: (question: Question) => string,
  answer: (question: Question) => Answer,
  most: number = MOST_ANSWERS,
): (question: Question) => Answer {
  const answers = new Map<string, Answer>();
  return (question) => {
    const key = keyOf(question);
    const known = answers.get(key);
    if (known !== undefined) return known;
    if (answers.size >= most) answers.clear();
    const found = answer(question);
    answers.set(key, found);
    return found;
  };
}

/** Works the answer out when it is first asked for, and keeps it. */
export function once<Answer>(answer: () => Answer): () => Answer {
  let kept: { readonly answer: Answer } | undefined;
  return () => {
    kept ??= { answer: answer() };
    return kept.answer;
  };
}

/** Keeps the answer for the last object that was asked about, and no longer than that object lives. */
export function rememberLast<Question extends object, Answer>(
  answer: (question: Question) => Answer,
): (question: Question) => Answer {
  let last = new WeakMap<Question, Answer>();
  return (question) => {
    if (last.has(question)) return last.get(question) as Answer;
    // The old answer goes first, so that two never take memory at once.
    last = new WeakMap();
    const found = answer(question);
    last.set(question, found);
    return found;
  };
}

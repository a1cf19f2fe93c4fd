const FOR_PEOPLE =
  /(?<![a-z])(?:(?:needs|requires|ready[-_ ]for)[-_: ]{1,2}(?:a )?(?:human|person)s?(?![-_ ]readable)|humans?[-_ ](?:only|required|needed)|(?:not[-_ ]for|no)[-_ ]agents)(?![a-z])/i;

/** The mark in a text or a label that keeps work for people, such as `needs-human` or `human only`. */
export function markForPeople(text: string): string | null {
  return FOR_PEOPLE.exec(text)?.[0].toLowerCase() ?? null;
}

/** What a table row, a list item or a heading is. Unread work is what a reader would take for work, and we did not. */
export type Role = 'unit' | 'part' | 'prose' | 'unread';

/** Roles by line number. The readers of units give theirs first, and `accountForRest` judges what is left over. */
export type Roles = Map<number, Role>;

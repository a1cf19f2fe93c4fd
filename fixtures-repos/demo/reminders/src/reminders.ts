export const isOverdue = (due: Date, now: Date) => due < now;

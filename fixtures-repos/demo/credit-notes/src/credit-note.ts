export const credit = (cents: number): number => -cents;

export const vat = (cents: number, rate: number) => Math.round(cents * rate);

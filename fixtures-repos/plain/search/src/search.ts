export const search = (names: string[], text: string) => names.filter((name) => name.includes(text));

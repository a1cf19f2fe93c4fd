export interface Invoice {
  number: string;
  cents: number;
}

export const paymentLink = (invoice: string) => `/pay/${invoice}`;

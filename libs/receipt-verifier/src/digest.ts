/** SHA-256 of a text in UTF-8, as bare lower-case hex. */
export const sha256 = (text: string): string =>
  process.getBuiltinModule('node:crypto').createHash('sha256').update(text).digest('hex');

const byCodeUnit = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** JSON with no whitespace, and with keys sorted by UTF-16 code unit at every depth. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value) ?? 'null';
  // Written by hand because an object always lists its integer-like keys first.
  let members = '';
  for (const key of Object.keys(value).sort()) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) members += `${members && ','}${JSON.stringify(key)}:${canonicalJson(member)}`;
  }
  return `{${members}}`;
}

/** SHA-256 of the canonical JSON. For a snapshot, this is the digest that a receipt binds. */
export const canonicalDigest = (value: unknown): string => sha256(canonicalJson(value));

/** The digest of a receipt in its JSON form, in which the order of findings and of parent receipts does not count. */
export function receiptObjectDigest<
  Json extends { findings: readonly { id: string }[]; parentReceipts: readonly { receiptDigest: string }[] },
>(receipt: Json): string {
  return canonicalDigest({
    ...receipt,
    findings: receipt.findings.toSorted((a, b) => byCodeUnit(a.id, b.id)),
    parentReceipts: receipt.parentReceipts.toSorted((a, b) => byCodeUnit(a.receiptDigest, b.receiptDigest)),
  });
}

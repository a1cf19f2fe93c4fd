/** Every diagnostic code, with its severity. An `error` means that an answer may be wrong until the file is fixed. */
export const DIAGNOSTIC_SEVERITY = {
  'not-utf8': 'error',
  'line-too-long': 'error',
  'merge-conflict': 'error',
  'unclosed-fence': 'error',
  'unclosed-comment': 'error',
  'underlined-heading': 'warning',
  'row-without-header': 'error',
  'stray-row': 'warning',
  'ragged-row': 'warning',
  'duplicate-column': 'error',
  'unknown-table': 'warning',
  'no-feature-table': 'error',
  'no-units': 'error',
  'unread-work': 'warning',
  'unknown-relation': 'warning',
  'open-subtask': 'warning',
  'no-fix-table': 'warning',
  'no-dependency-column': 'warning',
  'unreadable-row': 'error',
  'label-row': 'warning',
  'unsafe-slug': 'error',
  'unknown-status': 'warning',
  'doubtful-status': 'error',
  'unread-dependency-column': 'error',
  'unreadable-dependency': 'error',
  'unknown-dependency': 'error',
  'too-many-dependencies': 'error',
  'duplicate-number': 'error',
  'unknown-repository-state': 'warning',
  'conflicting-repository-state': 'warning',
  'unsafe-contradiction-id': 'warning',
  'unreadable-phase': 'error',
  'duplicate-phase': 'warning',
  'stray-task': 'warning',
  'unclear-box': 'warning',
  'unreadable-finding': 'error',
  'unclear-folded': 'warning',
  'unknown-severity': 'warning',
  'unreadable-mark': 'warning',
} as const;

/** The stable name of a kind of problem. */
export type DiagnosticCode = keyof typeof DIAGNOSTIC_SEVERITY;

/** A problem in a document. */
export interface Diagnostic {
  /** One of `DiagnosticCode`; a plain string so that a caller can keep its own in the same list. */
  code: string;
  severity: 'error' | 'warning';
  file: string;
  /** Counted from 1. Null when the problem is the whole file's. */
  line: number | null;
  /** The cause and the fix. Quoted text is sanitized. */
  message: string;
}

export type Report = (code: DiagnosticCode, line: number | null, message: string) => void;

/** A function that adds diagnostics about one file to `list`. */
export function reporter(file: string, list: Diagnostic[]): Report {
  return (code, line, message) => list.push({ code, severity: DIAGNOSTIC_SEVERITY[code], file, line, message });
}

/** A problem of one of the rows that were passed in. Rows from two copies of a file can share a line. */
export interface RowDiagnostic extends Diagnostic {
  /** The row's index. */
  row: number;
}

/** A function that adds diagnostics about the row at an index to `list`. */
export function rowReporter(rows: readonly { file: string; line: number }[], list: RowDiagnostic[]) {
  return (code: DiagnosticCode, row: number, message: string): void => {
    const { file = '', line = null } = rows[row] ?? {};
    list.push({ code, severity: DIAGNOSTIC_SEVERITY[code], file, line, message, row });
  };
}

/** Sorts one file's diagnostics in place, from the top of the file. */
export function byLine(list: Diagnostic[]): Diagnostic[] {
  return list.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

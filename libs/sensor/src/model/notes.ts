/** Something that was assumed, or could not be known. */
export interface Note {
  text: string;
  /**
   * Where it is shown. `answer`: it says what the answer could not see, so `next` and `gate` print it too. `report`: it is
   * housekeeping, for the report and the envelope. `envelope`: it tells a person nothing that is not said elsewhere.
   * `next`: it stands in, in `next` and `gate`, for what the report and the envelope list in full.
   */
  reach: 'answer' | 'report' | 'envelope' | 'next';
}

export const answerNote = (text: string): Note => ({ text, reach: 'answer' });
export const reportNote = (text: string): Note => ({ text, reach: 'report' });
export const envelopeNote = (text: string): Note => ({ text, reach: 'envelope' });

export declare const surelyValid: (data: unknown) => boolean;

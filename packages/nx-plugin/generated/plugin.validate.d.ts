export interface SchemaError {
  instancePath: string;
  keyword: string;
  params: { [key: string]: unknown };
  message?: string;
}
export declare const validate: { (data: unknown): boolean; errors?: SchemaError[] | null };

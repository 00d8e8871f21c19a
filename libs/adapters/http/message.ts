export interface HttpRequest {
  method: 'GET' | 'HEAD' | 'POST';
  /** With its query. */
  path: string;
  /** Names and values, in turn. */
  headers: string[];
  body?: Buffer;
}

export interface HttpResponse {
  statusCode: number;
  retryAfter?: string;
  /** At most `MAX_BODY_BYTES`. */
  body: Buffer;
}

/** A failure has a readable cause, and as much of the response as had come. */
export type HttpResult = { response: HttpResponse; error?: undefined } | { response?: HttpResponse; error: string };

export const MAX_BODY_BYTES = 64 * 1024;

export const isSuccess = ({ statusCode }: HttpResponse): boolean => statusCode >= 200 && statusCode < 300;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Empty unless the body is a JSON object. */
export function jsonOf({ body }: HttpResponse): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(new TextDecoder().decode(body));
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

export const jsonPost = (path: string, body: object, headers: string[] = []): HttpRequest => ({
  method: 'POST',
  path,
  headers,
  body: Buffer.from(JSON.stringify(body)),
});

import type { Answer } from '../../support/index.js';

const CATEGORIES = {
  invalidParameters: [400, 'validation'],
  unauthorized: [401, 'authentication'],
  actingAccountInvalid: [401, 'authentication'],
  forbidden: [403, 'authorization'],
  notFound: [404, 'client'],
  idempotencyConflict: [409, 'client'],
  payloadTooLarge: [413, 'client'],
  rateLimited: [429, 'rate_limit'],
  unavailable: [503, 'server'],
};

export function expectRefusal(answer: Answer, code: keyof typeof CATEGORIES) {
  const [statusCode, category] = CATEGORIES[code];
  expect({ status: answer.status, ...answer.json }).toMatchObject({
    status: statusCode,
    error: { status: expect.any(String), statusCode, category, code, message: expect.any(String) },
  });
  expect(answer.headers['x-request-id']).toBeTruthy();
  if (statusCode !== 429 && statusCode !== 503) return;
  expect(Number(answer.headers['retry-after'])).toBeGreaterThan(0);
  expect(answer.json.error.retryAfterMinutes).toBeGreaterThan(0);
}

export function expectInvalid(answer: Answer, field: string) {
  expectRefusal(answer, 'invalidParameters');
  expect(answer.json.error.params.flatMap(Object.keys)).toContain(field);
}

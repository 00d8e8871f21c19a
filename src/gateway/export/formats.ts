import { type Options, stringify } from 'csv-stringify/sync';
import type { ExportedDispatch } from './export.dto.js';
import { spreadsheetText } from './spreadsheet-text.js';

export interface Format {
  contentType: string;
  head(withBom: boolean): string;
  lines(dispatches: ExportedDispatch[]): string;
}

/** Neither a separator of fields nor part of a number, in any locale. */
const together = (values: (string | number | null)[]): string => values.map((value) => value ?? 'none').join('|');

const flatten = ({ consent, history, ...line }: ExportedDispatch) =>
  Object.assign(line, {
    consentRequired: together(consent.required),
    consentStated: together(Object.entries(consent.stated).map(([purpose, answer]) => `${purpose}:${answer}`)),
    consentRevoked: together(consent.revoked),
    consentDecidedAt: consent.decidedAt,
    attemptTimes: together(history.map((attempt) => attempt.at)),
    responseStatusCodes: together(history.map((attempt) => attempt.responseStatusCode)),
    responseTimes: together(history.map((attempt) => attempt.responseTime)),
    endpointVersions: together(history.map((attempt) => attempt.endpointVersion)),
    requestHashes: history.some((one) => one.requestHash)
      ? together(history.map((one) => one.requestHash ?? null))
      : '',
    errors: history.some((one) => one.error) ? together(history.map((one) => one.error)) : '',
  });

const COLUMNS: (keyof ReturnType<typeof flatten>)[] = [
  'id',
  'createdAt',
  'merchantId',
  'eventId',
  'event',
  'schemaVersion',
  'endpointId',
  'endpoint',
  'kind',
  'trigger',
  'requestId',
  'replayId',
  'status',
  'reason',
  'detail',
  'waitingOn',
  'consentRequired',
  'consentStated',
  'consentRevoked',
  'consentDecidedAt',
  'attempts',
  'lastAttemptAt',
  'nextAttemptAt',
  'responseStatusCode',
  'responseTime',
  'attemptTimes',
  'responseStatusCodes',
  'responseTimes',
  'endpointVersions',
  'requestHashes',
  'errors',
  'idempotencyKey',
  'payloadHash',
];

const CSV: Options = { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/, cast: { string: spreadsheetText } };

export const FORMATS = {
  csv: {
    contentType: 'text/csv; charset=utf-8',
    head: (bom) => stringify([COLUMNS], { ...CSV, bom }),
    lines: (dispatches) =>
      stringify(
        dispatches.map(flatten).map((flat) => COLUMNS.map((column) => flat[column])),
        CSV,
      ),
  },
  jsonl: {
    contentType: 'application/x-ndjson',
    head: () => '',
    lines: (dispatches) => dispatches.map((dispatch) => `${JSON.stringify(dispatch)}\n`).join(''),
  },
} satisfies Record<string, Format>;

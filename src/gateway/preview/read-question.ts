import { isObjectAt, visitMembers } from '#domain/json-scan.js';
import { invalid } from '#domain/refusal.js';
import { scanBody, skipField } from '../http/json-body.js';
import { type PayloadLimits, readEventAt, type Submission } from '../publishing/read-events.js';

/** The id of a stored event, or an event as it would be published. */
export type Question = string | Submission;

export function readQuestion(body: Buffer | undefined, limits: PayloadLimits): Question {
  const given: Question[] = [];
  if (body?.length) {
    scanBody(body, (bytes, start) => {
      if (!isObjectAt(bytes, start)) throw invalid('body', 'must be a JSON object');
      return visitMembers(bytes, start, (at, name) => {
        if (name !== 'event' && name !== 'eventId') throw invalid(name!, 'is not a known field; use event or eventId');
        if (name === 'event' && isObjectAt(bytes, at)) {
          const [submission, end] = readEventAt(bytes, at, name, limits);
          given.push(submission);
          return end;
        }
        const end = skipField(bytes, at, name, 1);
        const value: unknown = JSON.parse(bytes.toString('utf8', at, end));
        if (name === 'eventId' && typeof value === 'string') given.push(value);
        else if (value !== null) throw invalid(name, name === 'event' ? 'must be a JSON object' : 'must be text');
        return end;
      });
    });
  }
  if (given.length !== 1) throw invalid('event', 'or eventId is required, and only one of them');
  return given[0]!;
}

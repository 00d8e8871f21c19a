import { randomBytes, randomInt } from 'node:crypto';

export const PAYLOAD_STYLES = ['compressible', 'random'] as const;
export type PayloadStyle = (typeof PAYLOAD_STYLES)[number];

const SERIAL_PREFIX = 'ord-x';
const SERIAL_DIGITS = 8;
const VARIANTS = 16;
const PRODUCTS = ['Linen shirt, blue', 'Espresso beans, 1 kg', 'Trail running shoes', 'Desk lamp with dimmer'];

/** An event's serial number travels as its order id, which every kind of endpoint passes on. */
const orderIdOf = (serial: number): string => SERIAL_PREFIX + serial.toString(16).padStart(SERIAL_DIGITS, '0');

export function serialIn(request: string): number {
  const at = request.indexOf(SERIAL_PREFIX) + SERIAL_PREFIX.length;
  return at < SERIAL_PREFIX.length ? NaN : parseInt(request.slice(at, at + SERIAL_DIGITS), 16);
}

export const eventIdIn = (request: string): string | undefined => /wbh_[0-9a-f]{32}/.exec(request)?.[0];

const orderLine = (): string =>
  JSON.stringify({
    sku: randomBytes(8).toString('hex'),
    name: PRODUCTS[randomInt(PRODUCTS.length)],
    quantity: randomInt(1, 9),
    unitPrice: randomInt(10, 99) * 100 + 90,
    shipping: { carrier: 'post' },
  });

/** The last members of a JSON object, and its closing brace, in `bytes` bytes or the fewest that they can take. */
function fillerOf(style: PayloadStyle, bytes: number): string {
  const lines: string[] = [];
  const closed = (note: string) => `"lines":[${lines.join()}],"note":"${note}"}`;
  let room = bytes - closed('').length;
  for (let line = orderLine(); style === 'compressible' && line.length < room; line = orderLine()) {
    lines.push(line);
    room -= line.length + 1;
  }
  const noteLength = Math.max(0, bytes - closed('').length);
  return closed(randomBytes(noteLength).toString('base64url').slice(0, noteLength));
}

/** Gives ASCII JSON of `bytes` bytes for each serial number. All carry `fields`. */
export function payloads(style: PayloadStyle, bytes: number, fields: object = {}): (serial: number) => string {
  const members = JSON.stringify({ value: 1990, currency: 'BRL', ...fields }).slice(1, -1);
  const opening = (serial: number) => `{"orderId":"${orderIdOf(serial)}",${members},`;
  const fillers = Array.from({ length: VARIANTS }, () => fillerOf(style, bytes - opening(0).length));
  return (serial) => opening(serial) + fillers[serial % VARIANTS]!;
}

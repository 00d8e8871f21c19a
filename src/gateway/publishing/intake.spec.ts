import { PassThrough } from 'node:stream';
import { Intake } from './intake.js';

function upload(intake: Intake, merchantId: string, bytes: number) {
  const request = Object.assign(new PassThrough(), { headers: {} });
  const body = intake.read(request as any, merchantId, 1000);
  request.write(Buffer.alloc(bytes));
  return { request, body };
}

function send(intake: Intake, merchantId: string, bytes: number) {
  const { request, body } = upload(intake, merchantId, bytes);
  request.end();
  return body;
}

describe('an intake of 100 bytes', () => {
  it('gives no merchant more than half, and all together no more than the whole', async () => {
    const intake = new Intake(100);
    await send(intake, 'a', 50);
    await expect(send(intake, 'a', 1)).rejects.toMatchObject({ code: 'unavailable' });
    await send(intake, 'b', 50);
    await expect(send(intake, 'c', 1)).rejects.toMatchObject({ code: 'unavailable' });
    intake.release('a', 50);
    expect(await send(intake, 'c', 50)).toHaveLength(50);
  });

  it('takes back the bytes of an upload that breaks off', async () => {
    const intake = new Intake(100);
    const { request, body } = upload(intake, 'a', 50);
    await expect(send(intake, 'a', 1)).rejects.toMatchObject({ code: 'unavailable' });
    request.destroy(new Error('aborted'));
    await expect(body).rejects.toMatchObject({ code: 'invalidParameters' });
    expect(await send(intake, 'a', 50)).toHaveLength(50);
  });
});

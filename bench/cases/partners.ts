import type { Bench, Case } from '../bench.js';
import { hanging } from '../load/behaviours.js';
import type { Merchant } from '../stack/api.js';
import { CONVERSION, META } from './features.js';

/** The API holds each revocation's answer for half a second, so these are written as it would, one revision each. */
async function seedRevocations({ stack }: Bench, merchants: Merchant[], count: number): Promise<void> {
  await stack.query(
    `WITH clock AS (UPDATE settings_clock SET revision = revision + $1::int RETURNING revision - $1::int AS before)
     INSERT INTO subjects (subject_key, merchant_id, revoked, erased, updated_at, revision)
     SELECT md5(n::text), ($2::text[])[1 + n % cardinality($2::text[])], '{ad_user_data}', false, now(), before + n
     FROM clock, generate_series(1, $1::int) n`,
    [count, merchants.map(({ merchantId }) => merchantId)],
  );
  await stack.query('VACUUM ANALYZE subjects');
}

const consent: Case = {
  name: 'consent',
  about: 'Events about people, to an endpoint that requires consent, with none and --count (1,000,000) revoked',
  async run(bench) {
    const { count = 1_000_000 } = bench.options;
    const traffic = await bench.traffic({
      fields: CONVERSION.fields,
      settings: { eligibility: { consent: ['ad_user_data'] } },
    });
    const none = await bench.flood(traffic, 'none revoked');
    bench.report({ label: 'none revoked', ...none });

    bench.doing('revoking');
    await seedRevocations(bench, traffic.merchants, count);
    // No event published after this change is routed until the dispatcher has read every change before it.
    await bench.api(traffic.merchants[0]!).text('PUT', '/v1/subjects/another/consent', { ad_user_data: 'denied' });
    const many = await bench.flood(traffic, 'many revoked');
    bench.report({
      label: 'many revoked',
      ...many,
      figures: { revoked: count, shareOfNone: many.perSecond / none.perSecond },
    });
  },
};

const silentPartner: Case = {
  name: 'silent-partner',
  about: 'Publish latency at --rate a second (500), while a partner answers and while it never does',
  async run(bench) {
    const { rate = 500, seconds } = bench.options;
    const traffic = await bench.traffic(META);
    const { untilAnswer } = traffic.tally;
    const timePublishing = async (label: string) => {
      bench.doing(`measuring ${label}`);
      await traffic.pace(rate, bench.options.warmUp);
      untilAnswer.reset();
      await traffic.pace(rate, seconds);
      const { owed: held, refused } = traffic.tally;
      const figures = { publishP50Ms: untilAnswer.percentileMs(50), publishP99Ms: untilAnswer.percentileMs(99), held };
      bench.report({ label, refused, figures });
    };
    await bench.warmUp(traffic);
    await timePublishing('answering');
    traffic.behaviour = hanging;
    await timePublishing('silent');
  },
};

export const partners = [consent, silentPartner];

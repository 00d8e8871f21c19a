import { AddressGuard } from './address-guard.js';

describe('the address guard', () => {
  const guard = new AddressGuard([]);

  it.each(
    `0.0.0.0 0.1.2.3 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.16.0.1 172.31.255.255 192.0.0.1 192.0.2.1 192.168.0.1
     198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:7f00:1 ::ffff:10.0.0.1 ::ffff:0:a00:1
     64:ff9b::a00:1 64:ff9b:1::1 100::1 2001::1 2001:db8::1 2002:7f00:1::1 fc00::1 fd00::1 fe80::1 fe80::1%eth0 fec0::1
     ff02::1 4000::1`.split(/\s+/),
  )('refuses %s', (address) => expect(guard.objection(address, true)).toMatch(/not public/));

  it.each(['11.0.0.1', '172.32.0.1', '100.128.0.1', '::ffff:11.0.0.1', '64:ff9b::b00:1', '2600::1'])(
    'passes %s, over TLS alone',
    (address) => {
      expect(guard.objection(address, true)).toBeUndefined();
      expect(guard.objection(address, false)).toMatch(/plain http/);
    },
  );

  it('passes what the operator allows and no more, also over plain http', () => {
    const lenient = new AddressGuard(['10.1.0.0/16', 'fd00::/64']);
    const passes = (address) => lenient.objection(address, false) === undefined;
    expect(['10.1.2.3', '::ffff:10.1.2.3', 'fd00::1', '10.2.0.1', 'fd01::1'].map(passes)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});

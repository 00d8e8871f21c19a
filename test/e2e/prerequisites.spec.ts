import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PREREQUISITES = new URL('../../dist/libs/local/prerequisites.js', import.meta.url);

/** A machine whose PATH has only stand-ins for apt-get and sudo, which "install" a program named `widget`. */
function provideWidget({ uid, env = {}, hasApt = true }) {
  const bin = mkdtempSync(join(process.env.TEST_DIR, 'bin-'));
  const script = (name, body) => writeFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  if (hasApt) script('apt-get', `echo "$*" >> ${bin}/calls; : > ${bin}/widget`);
  script('sudo', `echo sudo >> ${bin}/calls; shift; exec /bin/sh "$@"`);
  const code = `process.getuid = () => ${uid};
    const { program, provide } = await import('${PREREQUISITES}');
    await provide([program('widget')]);`;
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', code], {
    env: { PATH: bin, ...env },
    encoding: 'utf8',
  });
  return { status, stderr, calls: existsSync(join(bin, 'calls')) ? readFileSync(join(bin, 'calls'), 'utf8') : '' };
}

describe('a missing program', () => {
  it('is installed for root without asking', () => {
    expect(provideWidget({ uid: 0 })).toMatchObject({
      status: 0,
      calls: expect.stringMatching(/^update.*\n.* widget/),
    });
  });

  it('is installed through sudo in CI', () => {
    const result = provideWidget({ uid: 1000, env: { CI: 'true' } });
    expect(result).toMatchObject({ status: 0, calls: expect.stringMatching(/^sudo\n.*\n.* widget/) });
  });

  it('is not installed for a user who cannot be asked, who gets the command instead', () => {
    const result = provideWidget({ uid: 1000 });
    expect(result).toMatchObject({ status: 1, calls: '', stderr: expect.stringMatching(/sudo .*apt-get .*widget/) });
  });

  it('is named where no package manager is known', () => {
    expect(provideWidget({ uid: 0, hasApt: false }).stderr).toContain('Malote needs widget.');
  });
});

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new private CA, with a certificate for a server on loopback and one for a client. All in PEM. */
export function newAuthority() {
  const folder = mkdtempSync(join(tmpdir(), 'malote-ca-'));
  function issue(name: string, ...options: string[]) {
    const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
    execFileSync('openssl', [...command.split(' '), ...options], { cwd: folder, stdio: 'pipe' });
    const read = (extension: string) => readFileSync(join(folder, `${name}.${extension}`), 'utf8');
    return { cert: read('pem'), key: read('key') };
  }
  const signed = ['-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'basicConstraints=CA:FALSE'];
  try {
    return {
      ca: issue('ca').cert,
      server: issue('server', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:receiver.test'),
      client: issue('client', ...signed),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

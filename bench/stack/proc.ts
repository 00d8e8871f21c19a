// What Linux says of a process.
import { readdirSync, readFileSync } from 'node:fs';

const TICK_MS = 10;

interface Stat {
  name: string;
  parentPid: number;
  cpuMs: number;
  /** Of the children that have ended. */
  reapedCpuMs: number;
}

function statAt(dir: string): Stat {
  const [, name, rest] = /\((.*)\) (.*)/s.exec(readFileSync(`${dir}/stat`, 'utf8'))!;
  const fields = rest!.split(' ').map(Number);
  const msAt = (userField: number) => (fields[userField]! + fields[userField + 1]!) * TICK_MS;
  return { name: name!, parentPid: fields[1]!, cpuMs: msAt(11), reapedCpuMs: msAt(13) };
}

function statsIn(dir: string): Stat[] {
  return readdirSync(dir).flatMap((entry) => {
    try {
      return /^\d+$/.test(entry) ? statAt(`${dir}/${entry}`) : [];
    } catch {
      // It ended after it was listed.
      return [];
    }
  });
}

export const threadsOf = (pid: number): Stat[] => statsIn(`/proc/${pid}/task`);

/** With its children, living or ended. */
export function cpuMsOf(pid: number): number {
  const family = [...statsIn('/proc').filter(({ parentPid }) => parentPid === pid), statAt(`/proc/${pid}`)];
  return family.reduce((sum, { cpuMs, reapedCpuMs }) => sum + cpuMs + reapedCpuMs, 0);
}

export const residentMiBOf = (pid: number): number =>
  Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;

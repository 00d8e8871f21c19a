import { Shares } from './shares.js';
import { OPENING_DISPATCHES, WINDOW, Window } from './window.js';

describe("a replay's window", () => {
  it('opens as far as dispatches cleared lately, up to its limit', () => {
    const window = new Window();
    expect(window.size(0, 1, 0)).toBe(OPENING_DISPATCHES);
    expect(window.size(3000, 1, 1000)).toBe(3000);
    expect(window.size(30_000, 1, 2000)).toBe(WINDOW.dispatches);
  });

  it('closes again when they stop clearing', () => {
    const window = new Window();
    window.size(0, 1, 0);
    window.size(30_000, 1, 1000);
    expect(window.size(30_000, 1, 3000)).toBe(OPENING_DISPATCHES);
  });

  it('holds few large payloads, but always one', () => {
    const window = new Window();
    window.notePage(4, 4 * 1024 * 1024);
    expect(window.size(0, 1, 0)).toBe(32);
    expect(window.size(0, 1 / 100, 0)).toBe(1);
  });
});

describe('the shares of the window', () => {
  const [first, second, other] = [
    { id: 'first', merchantId: 'a' },
    { id: 'second', merchantId: 'a' },
    { id: 'other', merchantId: 'b' },
  ];

  it('are even among merchants, however many replays each has', () => {
    const shares = new Shares();
    for (const replay of [first, second, other]) shares.noteActive(replay, 0);
    expect([first, second, other].map((replay) => shares.of(replay, 0))).toEqual([0.25, 0.25, 0.5]);
  });

  it('leave out a replay that is stuck', () => {
    const shares = new Shares();
    shares.noteActive(first, 0);
    shares.noteActive(other, 9000);
    expect(shares.of(other, 10_000)).toBe(1);
    expect(shares.of(first, 10_000)).toBe(0.5);
  });
});

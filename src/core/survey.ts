import { randomUUID } from 'node:crypto';
import { BroadcastChannel } from 'node:worker_threads';

// Each role runs on its own thread, and one port answers for all of them.
const CHANNEL = 'malote-survey';
const PATIENCE_MS = 2000;

export interface Answers {
  problems: string[];
  metrics: object[];
}

type Message = { id: string } & ({ question: keyof Answers } | { thread: string; answer: unknown });

function listen(hear: (message: Message) => void): BroadcastChannel {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = (event) => hear((event as { data: Message }).data);
  return channel;
}

export function answerSurveys(
  thread: string,
  answers: { [Q in keyof Answers]: () => Answers[Q] | Promise<Answers[Q]> },
): void {
  const reply = async (id: string, question: keyof Answers) =>
    channel.postMessage({ id, thread, answer: await answers[question]() });
  const channel = listen((message) => {
    if ('question' in message) void reply(message.id, message.question);
  });
}

/** Gives the answers, by thread, that came in time. */
export function survey<Q extends keyof Answers>(question: Q, threads: string[]): Promise<Map<string, Answers[Q]>> {
  const id = randomUUID();
  const answers = new Map<string, Answers[Q]>();
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      channel.close();
      resolve(answers);
    };
    const timer = setTimeout(finish, PATIENCE_MS);
    const channel = listen((message) => {
      if (message.id !== id || !('answer' in message)) return;
      if (answers.set(message.thread, message.answer as Answers[Q]).size === threads.length) finish();
    });
    channel.postMessage({ id, question });
  });
}

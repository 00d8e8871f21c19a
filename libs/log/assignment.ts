import { groupBy } from '#domain/group-by.js';
import { nameOf, type TopicPartition } from './link.js';

export interface Candidate {
  memberId: string;
  /** The names of the partitions that it has now. */
  has: string[];
}

/** Spreads each topic's partitions evenly over the members, and moves as few as that allows. */
export function assignPartitions(partitions: TopicPartition[], members: Candidate[]): Map<string, TopicPartition[]> {
  const assignment = new Map(members.map(({ memberId }): [string, TopicPartition[]] => [memberId, []]));
  for (const ofTopic of groupBy(partitions, ({ topic }) => topic).values()) {
    const shares = members
      .map(({ memberId, has }) => ({
        all: assignment.get(memberId)!,
        had: ofTopic.filter((item) => has.includes(nameOf(item))),
      }))
      .sort((a, b) => b.had.length - a.had.length || a.all.length - b.all.length)
      .map((share, rank) => ({ ...share, room: Math.ceil((ofTopic.length - rank) / members.length) }));

    const free = new Set(ofTopic);
    const give = (share: (typeof shares)[number], wanted: Iterable<TopicPartition>) => {
      for (const item of wanted) {
        if (share.room <= 0 || !free.delete(item)) continue;
        share.all.push(item);
        share.room--;
      }
    };
    for (const share of shares) give(share, share.had);
    for (const share of shares) give(share, free);
  }
  return assignment;
}

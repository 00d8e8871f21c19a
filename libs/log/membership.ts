import kafkajs from 'kafkajs';
import { Repeater } from '#runtime/loops.js';
import { assignPartitions } from './assignment.js';
import type { RawBroker, RawCluster } from './kafkajs-internals.js';
import { byTopic, type Link, nameOf, type TopicPartition } from './link.js';

const { MemberMetadata, MemberAssignment } = kafkajs.AssignerProtocol;

// The shortest session that a broker allows by default.
const SESSION_MS = 6000;
const HEARTBEAT_MS = 500;
const REQUEST_TIMEOUT_MS = 4000;
const REBALANCE_TIMEOUT_MS = 10_000;

const typeOf = (error: unknown) => (error as { type?: string }).type;

/**
 * A place in a Kafka consumer group. Unlike kafkajs's consumer it heartbeats by itself, so no handler can cost it its
 * place, and work goes on during a rebalance: only partitions that really move are interrupted.
 */
export class Membership {
  /** Changes when the group has dropped this member and it has joined again. */
  memberId = '';
  /** By name. Absent until the first join. */
  assigned?: Map<string, TopicPartition>;

  private generationId?: number;
  private confirmedAtMs = -Infinity;
  private coordinator?: { cluster: RawCluster; broker: RawBroker };
  private readonly heart: Repeater;

  constructor(
    private readonly link: Link,
    private readonly groupId: string,
    private readonly topics: string[],
    private readonly onAssigned: () => void,
  ) {
    this.heart = new Repeater(`keeping a place in the group ${groupId}`, HEARTBEAT_MS, () => this.beat());
  }

  /** While this holds, the group cannot have given `assigned` to anyone else. */
  get isConfirmed(): boolean {
    return performance.now() - this.confirmedAtMs < SESSION_MS - 2 * HEARTBEAT_MS;
  }

  /** Says whether they were committed; during a rebalance they are not. */
  async commit(offsets: (TopicPartition & { offset: number })[]): Promise<boolean> {
    const { groupId, memberId, generationId: groupGenerationId } = this;
    if (groupGenerationId === undefined || offsets.length === 0) return false;
    const topics = byTopic(offsets, ({ partition, offset }) => ({ partition, offset: String(offset) }));
    return Boolean(
      await this.ask(REQUEST_TIMEOUT_MS, (broker) =>
        broker.offsetCommit({ groupId, memberId, groupGenerationId, topics }),
      ),
    );
  }

  /** By partition name; -1 where Kafka has none. */
  async committed(partitions: TopicPartition[]): Promise<Map<string, number>> {
    const topics = byTopic(partitions, ({ partition }) => ({ partition, offset: '' }));
    const answer = await this.ask(REQUEST_TIMEOUT_MS, (broker) =>
      broker.offsetFetch({ groupId: this.groupId, topics }),
    );
    if (!answer) throw new Error('the group is rebalancing');
    return new Map(
      answer.responses.flatMap(({ topic, partitions }) =>
        partitions.map(({ partition, offset }) => [nameOf({ topic, partition }), Number(offset)] as const),
      ),
    );
  }

  async leave(): Promise<void> {
    await this.heart.stop();
    this.confirmedAtMs = -Infinity;
    this.generationId = undefined;
    const { groupId, memberId } = this;
    // If this is not heard, the session lapses a few seconds later.
    await this.ask(1000, (broker) => broker.leaveGroup({ groupId, memberId })).catch(() => undefined);
    this.link.reset();
  }

  private async beat(): Promise<void> {
    const { groupId, memberId, generationId: groupGenerationId } = this;
    if (groupGenerationId !== undefined) {
      const sentAtMs = performance.now();
      const answer = await this.ask(REQUEST_TIMEOUT_MS, (broker) =>
        broker.heartbeat({ groupId, memberId, groupGenerationId }),
      );
      if (answer) this.confirmedAtMs = sentAtMs;
    }
    if (this.generationId !== undefined) return;
    await this.ask(REBALANCE_TIMEOUT_MS + REQUEST_TIMEOUT_MS, (broker, cluster) => this.join(broker, cluster)).catch(
      (error: Error) => {
        // A new cluster sets its coordinator up when it is first asked for one.
        if (this.assigned || !/coordinator/i.test(error.message)) throw error;
      },
    );
  }

  private async join(broker: RawBroker, cluster: RawCluster): Promise<void> {
    const { groupId, topics } = this;
    const userData = Buffer.from(JSON.stringify([...(this.assigned?.keys() ?? [])]));
    const { generationId, memberId, members } = await broker.joinGroup({
      groupId,
      memberId: this.memberId,
      sessionTimeout: SESSION_MS,
      rebalanceTimeout: REBALANCE_TIMEOUT_MS,
      groupProtocols: [{ name: 'malote-sticky', metadata: MemberMetadata.encode({ version: 0, topics, userData }) }],
    });
    this.memberId = memberId;

    // Only the group's leader is told the members.
    const groupAssignment = members.length === 0 ? [] : await divide(cluster, members);
    const sentAtMs = performance.now();
    const { memberAssignment } = await broker.syncGroup({ groupId, generationId, memberId, groupAssignment });
    const partitions = Object.entries(MemberAssignment.decode(memberAssignment)?.assignment ?? {}).flatMap(
      ([topic, numbers]) => numbers.map((partition) => ({ topic, partition })),
    );
    this.assigned = new Map(
      partitions.filter(({ topic }) => topics.includes(topic)).map((item) => [nameOf(item), item]),
    );
    this.generationId = generationId;
    this.confirmedAtMs = sentAtMs;
    this.onAssigned();
  }

  /** Gives nothing when the answer is that this member must join again. */
  private ask<T>(
    timeoutMs: number,
    request: (broker: RawBroker, cluster: RawCluster) => Promise<T>,
  ): Promise<T | undefined> {
    const { generationId } = this;
    return this.link.use(timeoutMs, async (cluster) => {
      if (this.coordinator?.cluster !== cluster) {
        this.coordinator = { cluster, broker: await cluster.findGroupCoordinator({ groupId: this.groupId }) };
      }
      try {
        return await request(this.coordinator.broker, cluster);
      } catch (error) {
        if (!['REBALANCE_IN_PROGRESS', 'ILLEGAL_GENERATION', 'UNKNOWN_MEMBER_ID'].includes(typeOf(error) ?? ''))
          throw error;
        if (generationId !== this.generationId) return undefined;
        if (typeOf(error) === 'UNKNOWN_MEMBER_ID') this.memberId = '';
        this.generationId = undefined;
        return undefined;
      }
    });
  }
}

async function divide(cluster: RawCluster, members: { memberId: string; memberMetadata: Buffer }[]) {
  const described = members.map(({ memberId, memberMetadata }) => ({
    memberId,
    ...MemberMetadata.decode(memberMetadata)!,
  }));
  const topics = [...new Set(described.flatMap((member) => member.topics))];
  await cluster.addMultipleTargetTopics(topics);
  await cluster.refreshMetadata();
  const partitions = topics.flatMap((topic) =>
    cluster.findTopicPartitionMetadata(topic).map(({ partitionId }) => ({ topic, partition: partitionId })),
  );
  const candidates = described.map(({ memberId, userData }) => ({
    memberId,
    has: JSON.parse(userData.toString()) as string[],
  }));
  return [...assignPartitions(partitions, candidates)].map(([memberId, given]) => {
    const assignment = Object.fromEntries(
      byTopic(given, ({ partition }) => partition).map((item) => [item.topic, item.partitions]),
    );
    return {
      memberId,
      memberAssignment: MemberAssignment.encode({ version: 0, assignment, userData: Buffer.alloc(0) }),
    };
  });
}

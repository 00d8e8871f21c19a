import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import type { Broker, Cluster } from 'kafkajs';

// The parts of kafkajs below its public API that this library stands on. They are why its version is pinned.
const load = createRequire(import.meta.url);
const internal = <T>(path: string): T => load(`kafkajs/src/${path}`) as T;

export interface Encoder {
  readonly buffer: Buffer;
  writeInt8(value: number): Encoder;
  writeInt16(value: number): Encoder;
  writeInt32(value: number): Encoder;
  writeInt64(value: number): Encoder;
  writeString(value: string | null): Encoder;
}

export interface Decoder {
  readInt16(): number;
  readInt32(): number;
  readInt64(): bigint;
  readString(): string;
  readBytes(): Buffer | null;
  readArray<T>(read: () => T): T[];
}

export interface Api {
  apiKey: number;
  apiVersion: number;
  apiName: string;
}

interface QueuedRequest {
  entry: Api & { correlationId: number; resolve(answer: { payload: Buffer }): void; reject(error: Error): void };
  expectResponse: true;
  sendRequest(): void;
}

export interface RawConnection {
  clientId: string;
  socket: Socket;
  requestQueue: { push(request: QueuedRequest): void };
  isAuthenticated(): boolean;
  authenticate(): Promise<void>;
  failIfNotConnected(): void;
  nextCorrelationId(): number;
}

export interface GroupMember {
  groupId: string;
  memberId: string;
}

export interface RawBroker extends Broker {
  connectionPool: { getConnectionByRequest(exchange: { request: Api }): Promise<RawConnection> };
  joinGroup(
    request: GroupMember & {
      sessionTimeout: number;
      rebalanceTimeout: number;
      groupProtocols: { name: string; metadata: Buffer }[];
    },
  ): Promise<{
    generationId: number;
    leaderId: string;
    memberId: string;
    members: { memberId: string; memberMetadata: Buffer }[];
  }>;
  syncGroup(
    request: GroupMember & { generationId: number; groupAssignment: { memberId: string; memberAssignment: Buffer }[] },
  ): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: GroupMember & { groupGenerationId: number }): Promise<unknown>;
  leaveGroup(request: GroupMember): Promise<unknown>;
  deleteRecords(request: {
    topics: { topic: string; partitions: { partition: number; offset: string }[] }[];
  }): Promise<unknown>;
}

export interface RawCluster extends Cluster {
  findBroker(request: { nodeId: string }): Promise<RawBroker>;
  findGroupCoordinator(request: { groupId: string }): Promise<RawBroker>;
}

export const RawCluster = internal<new (options: object) => RawCluster>('cluster');
export const Encoder = internal<new () => Encoder>('protocol/encoder');
export const Decoder = internal<new (bytes: Buffer) => Decoder>('protocol/decoder');
export const { createErrorFromCode } = internal<{ createErrorFromCode: (code: number) => Error }>('protocol/error');
export const defaultSocketFactory = internal<() => (options: object) => Socket>('network/socketFactory')();

// kafkajs sets this timer again and again even when nothing is waiting: about 940 wake-ups a second for each connection.
const { prototype: requestQueue } = internal<{
  prototype: { pending: unknown[]; scheduleCheckPendingRequests: (this: { pending: unknown[] }) => void };
}>('network/requestQueue');
const { scheduleCheckPendingRequests } = requestQueue;
requestQueue.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
};

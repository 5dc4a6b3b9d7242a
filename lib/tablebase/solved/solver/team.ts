// Lets several threads solve one ending together.
//
// All threads of a team run the same code, from the same input. They therefore make the same arrays in the same places
// of their shared memory, and they reach the same calls of `each`, which shares out the jobs of a loop among them.

/** What the threads of a team have in common. It can be sent to a worker. */
export interface TeamMemory {
  readonly threads: number;
  readonly counters: Int32Array;
  readonly buffer: SharedArrayBuffer;
}

const [NEXT_JOB, ARRIVED, MEETINGS, RUNNING_SUM, SUM] = [0, 1, 2, 3, 4];
const CACHE_LINE = 64;

/** The system gives a page of the buffer real memory only once it is used. */
export function teamMemory(threads: number, bytes: number): TeamMemory {
  return { threads, counters: new Int32Array(new SharedArrayBuffer(CACHE_LINE)), buffer: new SharedArrayBuffer(bytes) };
}

interface ArrayType<Items> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: SharedArrayBuffer, byteOffset: number, length: number): Items;
}

/** One thread's view of its team. */
export class Team {
  /** The bytes of shared memory that are in use. Setting this back frees the arrays that were made since. */
  used = 0;

  constructor(
    private readonly memory: TeamMemory,
    readonly isLeader = true,
  ) {}

  /** Makes an array that all threads share. It holds whatever was in its place before. */
  allocate<Items>(type: ArrayType<Items>, length: number): Items {
    const items = new type(this.memory.buffer, this.used, length);
    this.used += Math.ceil((length * type.BYTES_PER_ELEMENT) / CACHE_LINE) * CACHE_LINE;
    return items;
  }

  /** The memory that the next arrays will get. */
  unused(): Uint8Array {
    return new Uint8Array(this.memory.buffer, this.used);
  }

  /** Runs each job once, in whichever thread is free. When all are done, it returns whether any has returned true. */
  each(jobs: number, run: (job: number) => unknown): boolean {
    const { threads, counters } = this.memory;
    let any = false;
    for (let job = 0; ; job++) {
      if (threads > 1) job = Atomics.add(counters, NEXT_JOB, 1);
      if (job >= jobs) return this.meet(Number(any)) > 0;
      if (run(job) === true) any = true;
    }
  }

  /** Waits until all threads have come here, and returns the sum of the numbers that they have brought. */
  meet(number: number): number {
    const { threads, counters } = this.memory;
    if (threads === 1) return number;
    const meeting = Atomics.load(counters, MEETINGS);
    Atomics.add(counters, RUNNING_SUM, number);
    if (Atomics.add(counters, ARRIVED, 1) === threads - 1) {
      Atomics.store(counters, SUM, Atomics.exchange(counters, RUNNING_SUM, 0));
      Atomics.store(counters, NEXT_JOB, 0);
      Atomics.store(counters, ARRIVED, 0);
      Atomics.add(counters, MEETINGS, 1);
      Atomics.notify(counters, MEETINGS);
    }
    while (Atomics.load(counters, MEETINGS) === meeting) Atomics.wait(counters, MEETINGS, meeting);
    return Atomics.load(counters, SUM);
  }
}

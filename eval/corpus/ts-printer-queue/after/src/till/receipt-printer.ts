export interface Device {
  /** Rejects after five seconds at most. */
  write(bytes: Uint8Array): Promise<void>;
}

const CUT_PAPER = Uint8Array.of(0x1d, 0x56, 0x00);

export class ReceiptPrinter {
  #idle: Promise<void> = Promise.resolve();

  constructor(private readonly device: Device) {}

  /** Prints receipts one after another, so that two tills' lines are never mixed. */
  print(receipt: Uint8Array): Promise<void> {
    const job = this.#idle.then(() => this.#send(receipt));
    // A failure goes to this job's caller, and the next job still runs.
    this.#idle = job.catch(() => {});
    return job;
  }

  async #send(receipt: Uint8Array): Promise<void> {
    await this.device.write(receipt);
    await this.device.write(CUT_PAPER);
  }
}

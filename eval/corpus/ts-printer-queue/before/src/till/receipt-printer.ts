export interface Device {
  /** Rejects after five seconds at most. */
  write(bytes: Uint8Array): Promise<void>;
}

const CUT_PAPER = Uint8Array.of(0x1d, 0x56, 0x00);

export class ReceiptPrinter {
  constructor(private readonly device: Device) {}

  async print(receipt: Uint8Array): Promise<void> {
    await this.device.write(receipt);
    await this.device.write(CUT_PAPER);
  }
}

export interface Gateway {
  /** Resolves with the gateway's message id. */
  send(to: string, text: string): Promise<string>;
}

export class SmsSender {
  constructor(private readonly gateway: Gateway) {}

  async send(to: string, text: string): Promise<string> {
    if (!/^\+[1-9]\d{6,14}$/.test(to)) throw new RangeError("The number must be in E.164 form");
    return this.gateway.send(to, text);
  }
}

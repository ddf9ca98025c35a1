export interface Gateway {
  /** Resolves with the gateway's message id. */
  send(to: string, text: string): Promise<string>;
}

/** What a gateway rejects with when it could not be reached, so that nothing was sent. */
export class GatewayDown extends Error {}

export class SmsSender {
  constructor(
    private readonly primary: Gateway,
    private readonly standby?: Gateway,
  ) {}

  async send(to: string, text: string): Promise<string> {
    if (!/^\+[1-9]\d{6,14}$/.test(to)) throw new RangeError("The number must be in E.164 form");
    try {
      return await this.primary.send(to, text);
    } catch (error) {
      if (!(error instanceof GatewayDown) || !this.standby) throw error;
      console.warn("The primary SMS gateway is down; using the standby");
      return this.standby.send(to, text);
    }
  }
}

export { quoteConsignment, quoteParcel } from "./freight/quote.mjs";

// The CSV packages are written for Node's Buffer.
export { Buffer } from "buffer/";

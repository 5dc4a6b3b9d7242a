/** The part of unbzip2-stream that Lucena uses. The package has no types. */
declare module "unbzip2-stream/dist/unbzip2-stream.min.js" {
  export default function unbzip2(): {
    on(event: "data", listener: (bytes: Uint8Array) => void): void;
    write(bytes: Uint8Array): void;
    end(): void;
  };
}

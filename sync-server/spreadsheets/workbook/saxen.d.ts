/** The part of the XML parser that is used here. It comes with no types. */
declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', handler: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'closeTag' | 'text' | 'cdata', handler: (value: string) => void): this;
    write(xml: string): this;
    end(): void;
  }
}

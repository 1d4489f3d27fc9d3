/** Gathers the text of one string, which may be written in runs of different styles. */
export class RichText {
  #text = '';
  #beforeLastRun = '';

  close(name: string, text: string): void {
    if (name === 't') [this.#beforeLastRun, this.#text] = [this.#text, this.#text + text];
    // A guide to pronunciation is no part of the text.
    else if (name === 'rPh') this.#text = this.#beforeLastRun;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return unescaped(text);
  }
}

/** Workbooks write a character that XML forbids as `_x000D_`. */
export function unescaped(text: string): string {
  const plain = text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  // A copy, because a piece of a string keeps the whole of its slice of XML in memory.
  return plain && Buffer.from(plain).toString();
}

import { decodePathPart, parseUrl } from '#shared-types/values/parse-url.ts';

const MAX_LINK_LENGTH = 500;
const FOR_VERIFYING = /verif|coa|certificate|report|result|\/tests?\//i;

/** The lab's link, out of the texts of a page's QR codes. */
export function linkAmong(codes: string[], reportNumber: string | null): string | null {
  const links = [...new Set(codes.map((code) => withScheme(code.trim())))].filter(isWebLink);
  const choices = [
    links.filter((link) => reportNumber && link.includes(reportNumber)),
    links.filter((link) => FOR_VERIFYING.test(link)),
    links,
  ];
  return choices.find((choice) => choice.length === 1)?.[0] ?? null;
}

/** A printed link counts only if it leads to this very report. */
export function printedLink(text: string, reportNumber: string | null): string | null {
  const links = text.match(/https?:\/\/\S*[\w/]/g) ?? [];
  return links.find((link) => reportNumber && link.includes(reportNumber) && isWebLink(link)) ?? null;
}

/** Only where the link says that it is one, as in `?report=1234` or `/tests/1234_KEY`. Most links hold a key instead. */
export function reportNumberIn(link: string): string | null {
  const named = /[?&](?:report|task|coa|certificate)(?:[_-]?(?:no|number))?=([\w%.-]*\d[\w%.-]*)/i.exec(link);
  const inPath = /\/(?:tests?|reports?)\/(\d{4,12})(?:_[A-Z\d]+)?\/?$/i.exec(link);
  return decodePathPart((named ?? inPath)?.[1] ?? '') || null;
}

/** A phone's camera opens "lab.example/verify" as a link too. */
function withScheme(text: string): string {
  return /^(?:[a-z\d-]+\.)+[a-z]{2,}\//i.test(text) ? `https://${text}` : text;
}

function isWebLink(text: string): boolean {
  const url = /^https?:\/\/\S+$/i.test(text) && text.length <= MAX_LINK_LENGTH ? parseUrl(text) : undefined;
  return url !== undefined && !url.username && !url.password;
}

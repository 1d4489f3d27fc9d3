export interface LabelledDose {
  value: number;
  unit: 'mg' | 'mcg' | 'IU' | 'mL';
}

type MarkedTest = 'purity' | 'netContent' | 'endotoxin' | 'heavyMetal';

/** What was read from one certificate. Whatever was unsure is null or empty. */
export interface Certificate {
  lab: string | null;
  reportNumber: string | null;
  product: string | null;
  /** What the certificate says is on the label. */
  labelledDose: LabelledDose | null;
  lot: string | null;
  /** Such as a batch number printed beside the lot. */
  otherLots: string[];
  /** YYYY-MM-DD. */
  reportDate: string | null;
  /** One for each vial. */
  purity: number[];
  /** One for each vial, or for each analyte of a blend. */
  netContentMg: number[];
  endotoxin: string | null;
  heavyMetals: string | null;
  /** Always http or https. */
  verifyUrl: string | null;
  /** For the form: "99.53%", ">99.80%", or "99.909%; 99.913%" for several vials. */
  purityText: string;
  /** For the form. Vials are joined by "; ", a blend's analytes by " + ", and figures that may be either by ", ". */
  netContentText: string;
  /** Only where the lab plainly marks that test. */
  marks: Partial<Record<MarkedTest, 'passed' | 'failed'>>;
  /** Its first page, from 1. */
  page: number;
}

export interface FileReading {
  certificates: Certificate[];
  /** One sentence that names why all or part of the file was not read. */
  problem?: string;
}

export function emptyCertificate(page: number): Certificate {
  return {
    lab: null,
    reportNumber: null,
    product: null,
    labelledDose: null,
    lot: null,
    otherLots: [],
    reportDate: null,
    purity: [],
    netContentMg: [],
    endotoxin: null,
    heavyMetals: null,
    verifyUrl: null,
    purityText: '',
    netContentText: '',
    marks: {},
    page,
  };
}

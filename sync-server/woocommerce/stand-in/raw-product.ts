interface RawImage {
  id: number;
  src: string;
}

/** A variation as WooCommerce's REST API gives it. One for "any dose" lacks that attribute. */
interface RawVariation {
  id: number;
  status: string;
  sku: string;
  virtual: boolean;
  image: RawImage | null;
  attributes: { name: string; option: string }[];
}

/** A product, holding its variations where the API gives only their ids. */
export interface RawProduct {
  id: number;
  name: string;
  type: string;
  status: string;
  sku: string;
  virtual: boolean;
  images: RawImage[];
  attributes: { name: string; variation: boolean; options: string[] }[];
  variations: RawVariation[];
}

type VariationFields = Partial<RawVariation> & { id: number; options?: Record<string, string> };

export type RawProductFields = Partial<Omit<RawProduct, 'variations'>> & {
  id: number;
  name: string;
  variations?: VariationFields[];
};

/** A published product. With variations it is variable, by whatever options they have. */
export function aRawProduct({ variations: given = [], ...fields }: RawProductFields): RawProduct {
  const variations = given.map(({ options = {}, ...variation }) => ({
    status: 'publish',
    sku: '',
    virtual: false,
    image: null,
    attributes: Object.entries(options).map(([name, option]) => ({ name, option })),
    ...variation,
  }));
  const chosen = variations.flatMap(({ attributes }) => attributes);
  return {
    type: variations.length > 0 ? 'variable' : 'simple',
    status: 'publish',
    sku: '',
    virtual: false,
    images: [],
    attributes: [...new Set(chosen.map(({ name }) => name))].map((name) => ({
      name,
      variation: true,
      options: [...new Set(chosen.filter((each) => each.name === name).map(({ option }) => option))],
    })),
    ...fields,
    variations,
  };
}

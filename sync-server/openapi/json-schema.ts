import { z } from 'zod';
import { dateField, flagField, moneyField, numberField, textField } from '../api/request-fields.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;
export type SchemaNames = ReadonlyMap<z.core.$ZodType, string>;

/** Routes take nearly anything that converts to these. The document shows the plain form. */
const PLAIN_FORMS = new Map<z.core.$ZodTypeDef, z.ZodType>([
  [textField.def, z.string()],
  [numberField.def, z.number()],
  [flagField.def, z.boolean()],
  [moneyField.def, z.union([z.string(), z.number()]).describe('At most two decimal places, such as "18.75"')],
  [dateField.def, z.iso.date().nullable()],
]);

/** Dates and money are stored in another form, so their rules do not describe what is sent. */
const CONVERTED: z.core.$ZodTypeDef[] = [dateField.def, moneyField.def];

/** A request's fields, each with the bounds that its command sets. */
export function requestSchemaOf(
  schema: z.ZodObject,
  rules: z.ZodRawShape = {},
  required: string[] = [],
): z.ZodObject {
  const fields = Object.entries<z.ZodType>(schema.shape).map(([name, field]) => {
    const [converter, ownRule] = field instanceof z.ZodPipe ? [field.in, field.out] : [field, undefined];
    const { def } = converter as z.ZodType;
    const plain = PLAIN_FORMS.get(def);
    if (!plain) return [name, field];
    const strict = (CONVERTED.includes(def) ? plain : (rules[name] ?? ownRule ?? plain)) as z.ZodType;
    const described = field.description ? strict.describe(field.description) : strict;
    return [name, required.includes(name) ? described : described.optional()];
  });
  return z.object(Object.fromEntries(fields) as z.ZodRawShape);
}

/** Schemas in `names` become references, unless `isDefinition` and it is the one asked for. */
export function jsonSchemaOf(
  schema: z.core.$ZodType,
  io: 'input' | 'output',
  names: SchemaNames,
  isDefinition = false,
): JsonSchema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const name = isDefinition && zodSchema === schema ? undefined : names.get(zodSchema);
      for (const key of name ? Object.keys(jsonSchema) : noiseIn(jsonSchema)) delete jsonSchema[key];
      if (name) jsonSchema.$ref = `#/components/schemas/${name}`;
    },
  });
  return converted;
}

/** Keywords that tell a reader nothing, and the Unicode patterns that most tools cannot compile. */
function noiseIn({ format, pattern, minimum, maximum }: JsonSchema): string[] {
  return [
    ...(format || /\\p\{/i.test(pattern ?? '') ? ['pattern'] : []),
    ...(minimum === Number.MIN_SAFE_INTEGER ? ['minimum'] : []),
    ...(maximum === Number.MAX_SAFE_INTEGER ? ['maximum'] : []),
  ];
}

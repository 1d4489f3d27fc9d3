import { expect, test } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { deletePeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import type { PeptideFields } from '#shared-types/peptides/peptide.ts';
import { contentsOfOne, linkFor, linkProduct, linkTo } from '#shared-types/product-matching/link-product.ts';
import { idKeyOf, linkIdOf } from '#shared-types/product-matching/product-link.ts';
import { PRODUCT_IMPORT_PATH } from '#shared-types/store/product-import.ts';
import { outcomesOf, startProductShop } from '#tests/support/product-shop.ts';
import { startShop } from '#tests/support/shop.ts';
import { openStandIn, recordedProducts } from '#tests/support/store-shop.ts';
import { aRawProduct } from '../stand-in/raw-product.ts';
import { errorReply, htmlReply, jsonReply } from '../stand-in/replies.ts';

const ANY_DOSE = {
  id: 46,
  name: 'Semax',
  attributes: [{ name: 'Dose', variation: true, options: ['5mg', '10mg'] }],
  variations: [{ id: 47 }],
};
const semaxOf = (dose: string) => ({
  name: 'Semax',
  variation_id: 47,
  meta_data: [{ key: 'pa_dose', value: dose }],
});

test("a real store's catalogue becomes peptides, and a dry run says the same and saves nothing", async () => {
  const { store, bringIn, peptideNames, version, asked, api } = await startProductShop([]);
  store.faults.intercept = ({ pathname }) => {
    const path = pathname.replace('/wp-json/wc/v3', '');
    const rows = recordedProducts()[path];
    if (rows) return jsonReply(rows, { 'X-WP-TotalPages': '1' });
    return path === '/variations' ? errorReply(404, 'rest_no_route', 'No route') : undefined;
  };
  const before = await version();
  const preview = await bringIn({ dryRun: true });
  expect((await api.post(`${PRODUCT_IMPORT_PATH}?dryRun=true`)).body).toEqual(preview);
  expect((await api.post(PRODUCT_IMPORT_PATH, { dry_run: true })).status).toBe(400);
  expect(await version()).toBe(before);
  expect(outcomesOf(preview)).toEqual({
    'GHK-Cu 50mg': '1 × GHK-Cu 50mg',
    'Bacteriostatic Water 30ml': '1 × Bacteriostatic Water 30mL',
    'BPC-157 & TB-500 Blend (5mg/5mg)': '1 × BPC-157 & TB-500 Blend 10mg',
    'Ipamorelin 5mg – Kit of 10 Vials': '10 × Ipamorelin 5mg',
    'Epithalon 10mg (10 vials/kit)': '10 × Epithalon 10mg',
    'Selank 5mg 10-Vial Kit': '10 × Selank 5mg',
    'MOTS-c 10mg*10vials': '10 × MOTS-c 10mg',
    'Thymosin α-1 10mg': '1 × Thymosin α-1 10mg',
    'NAD+ 500mg': '1 × NAD+ 500mg',
    'DSIP, 5mg': '1 × DSIP 5mg',
    'PT-141 10mg': '1 × PT-141 10mg',
    'Kisspeptin 10mg': 'It is not published yet.',
    'Oxytocin 2mg': '1 × Oxytocin 2mg',
    'BPC-157, 5mg': '1 × BPC-157 5mg',
    'BPC-157, 10mg': '1 × BPC-157 10mg',
    'BPC-157, 15mg': '1 × BPC-157 15mg',
    'Semaglutide, 2.5 mg, Single vial': '1 × Semaglutide 2.5mg',
    'Semaglutide, 5mg, Single vial': '1 × Semaglutide 5mg',
    'Semaglutide, 5mg, Kit (10 vials)': '10 × Semaglutide 5mg',
    'TB-500, 5mg': '1 × TB-500 5mg',
    'TB-500, 10mg': '1 × TB-500 10mg',
    'Tirzepatide, 10mg, 1 vial': '1 × Tirzepatide 10mg',
    'Tirzepatide, 30mg, 10 vials': '10 × Tirzepatide 30mg',
    Semax: 'The customer chooses its Dose with each order.',
  });

  const done = await bringIn();
  expect([outcomesOf(done), done.newPeptides]).toEqual([outcomesOf(preview), preview.newPeptides]);
  expect(await peptideNames()).toHaveLength(21);
  expect(Object.fromEntries(done.newPeptides.map(({ prefix, name }) => [prefix, name]))).toMatchObject({
    BPC010: 'BPC-157',
    BPCT010: 'BPC-157 & TB-500 Blend',
    SEM2P5: 'Semaglutide',
  });

  const meta_data = [
    { key: 'mg', display_key: 'MG', value: '30' },
    { key: 'vials', display_key: 'Vials', value: '10' },
  ];
  const kit = { name: 'Tirzepatide - 30, 10', product_id: 42, variation_id: 44, quantity: 2, meta_data };
  expect(await asked(kit)).toEqual(['certain 20 Tirzepatide 30mg']);
  expect(await asked({ name: 'DSIP', product_id: 21 })).toEqual(['certain 1 DSIP 5mg']);
  expect(await asked({ name: 'A new name', product_id: 15 })).toEqual(['certain 10 Ipamorelin 5mg']);
});

test('peptides that exist are reused, and one that only may be the same is asked about', async () => {
  const { server, bringIn, peptideNames, asked } = await startProductShop([
    '<b>bpc157</b> 10 MG &#8211; 10 vials',
    'Semax 500mcg',
    'Tesa 5mg',
    'BPC-157/TB-500 5mg/5mg',
    'Recovery Bundle: 2x BPC-157 10mg + Bac Water 3ml',
  ]);
  await server.given.peptide({ name: 'BPC-157', dose: 10, prefix: 'BPC010' });
  await server.given.peptide({ name: 'Semax', dose: 0.5, prefix: 'SEM' });
  await server.given.peptide({ name: 'Tesamorelin', dose: 5, prefix: 'TES005' });
  await server.given.peptide({ name: 'BPC-157 + TB-500', dose: 5, prefix: 'BT' });
  const done = await bringIn();
  expect(Object.values(outcomesOf(done))).toEqual([
    '10 × BPC-157 10mg',
    '1 × Semax 0.5mg',
    'It may be Tesamorelin 5mg under another name.',
    'It may be BPC-157 + TB-500 5mg, if that dose is of one of its parts.',
    '2 × BPC-157 10mg + 1 × Bac Water 3mL',
  ]);
  expect(await peptideNames()).toHaveLength(5);
  const bundle = { name: 'Recovery Bundle: 2x BPC-157 10mg + Bac Water 3ml', product_id: 5, quantity: 3 };
  expect(await asked(bundle)).toEqual(['certain 6 BPC-157 10mg', 'certain 3 Bac Water 3mL']);
});

test('what cannot be read is linked only as the owner answers', async () => {
  const { server, bringIn, peptideNames, asked, api } = await startProductShop([
    'Gift Card',
    'Selank 5mg Kit',
    'KPV 10mg',
    { id: 4, name: 'Coaching call', virtual: true },
    { id: 5, name: 'Other shop 5mg', type: 'external' },
    { id: 6, name: 'Vilon 20mg', type: 'bundle' },
    { id: 7, name: 'Hexarelin 2mg', status: 'trash' },
    { id: 8, name: 'Blend A/B 10mg', variations: [{ id: 9, options: { Size: '20mg' } }] },
    { id: 10, name: 'DSIP 5mg', variations: [{ id: 11, options: { Cap: 'Blue' } }] },
    ANY_DOSE,
  ]);
  const answers = [
    { productId: 1, contents: [] },
    { productId: 2, contents: [{ name: 'Selank', dose: 5, doseUnit: 'mg', vials: 10 }] },
    { productId: 3, contents: null },
    { productId: 47, contents: [{ name: 'Semax', dose: 10, doseUnit: 'mg', vials: 1 }] },
  ];
  const uncounted = [{ productId: 2, contents: [{ name: 'Selank', dose: 5, doseUnit: 'mg', vials: null }] }];
  expect((await api.post(PRODUCT_IMPORT_PATH, { answers: uncounted })).status).toBe(400);

  const { products } = await bringIn({ answers });
  expect(products.filter(({ state }) => state === 'left').map(({ productId }) => productId)).toEqual([
    3, 4, 6, 9, 11,
  ]);
  expect(await peptideNames()).toEqual(['Selank 5mg', 'Semax 10mg']);
  expect(await server.rows('productLinks')).toHaveLength(3);
  expect(await asked({ name: 'Gift Card', product_id: 1 })).toEqual(['untracked 0']);
  expect(await asked({ name: 'Selank 5mg Kit', product_id: 2 })).toEqual(['certain 10 Selank 5mg']);
  expect(await asked(semaxOf('10mg'))).toEqual(['certain 1 Semax 10mg']);
  expect(await asked(semaxOf('5mg'))).toEqual(['unknown 1']);
});

test('a second import adds only what is new, and leaves what a person changed', async () => {
  const shop = await startProductShop(['BPC-157 10mg', 'Semax 5mg', 'Selank 5mg', 'KPV 10mg']);
  const { server, store, bringIn, peptideNames, peptideNamed, version } = shop;
  await bringIn();
  await server.run(
    editPeptide,
    editOf<PeptideFields>(await peptideNamed('BPC-157 10mg'), { name: 'Repair' }),
  );
  await server.run(deletePeptide, { id: (await peptideNamed('Semax 5mg')).id });
  const corrected = [{ peptideId: (await peptideNamed('Selank 5mg')).id, vials: 3 }];
  await server.run(linkProduct, linkTo(idKeyOf(3), 'Selank 5mg', corrected));
  const before = await version();
  await bringIn({ answers: [{ productId: 3, contents: [] }] });
  expect(await version()).toBe(before);

  store.catalogue.add(
    aRawProduct({ id: 4, name: 'KPV 20mg' }),
    aRawProduct({ id: 5, name: 'BPC-157 10mg, box of 10' }),
    aRawProduct({ id: 6, name: 'Semax 5mg x 10' }),
    aRawProduct({ id: 7, name: 'DSIP 5mg' }),
  );
  expect(Object.values(outcomesOf(await bringIn()))).toEqual([
    '1 × Repair 10mg',
    'Its peptide was deleted here.',
    '3 × Selank 5mg',
    'The store has changed it since it was linked as “KPV 10mg”.',
    '10 × Repair 10mg',
    'Semax 5mg was deleted here.',
    '1 × DSIP 5mg',
  ]);
  expect(await peptideNames()).toEqual(['DSIP 5mg', 'KPV 10mg', 'Repair 10mg', 'Selank 5mg']);

  await bringIn({
    answers: [{ productId: 4, contents: [{ name: 'KPV', dose: 20, doseUnit: 'mg', vials: 1 }] }],
  });
  expect(await shop.asked({ name: 'KPV 20mg', product_id: 4 })).toEqual(['certain 1 KPV 20mg']);

  await bringIn({ answers: [{ productId: 3, contents: [], replacesLink: true }] });
  expect(await server.get('productLinks', linkIdOf(idKeyOf(3)))).toMatchObject({ contents: [] });
});

test('what a person confirmed on an order wins over the title', async () => {
  const { server, bringIn, peptideNames } = await startProductShop([
    { id: 1, name: 'GLP-3', variations: [{ id: 2, options: { Dose: '10mg' } }] },
    { id: 3, name: 'Sample 1mg', sku: 'S' },
    { id: 4, name: 'GLP-2 5mg', sku: 'G' },
  ]);
  const { id } = await server.given.peptide({ name: 'Retatrutide', dose: 10 });
  const line = { id: 1, name: 'GLP-3 - 10mg', sku: '', attributes: ['10mg'], quantity: 1 };
  await server.run(linkProduct, linkFor(line, contentsOfOne(id)));
  await server.run(linkProduct, linkFor({ ...line, name: 'Sample 1mg', sku: 'S', attributes: [] }, []));
  await server.run(
    linkProduct,
    linkFor({ ...line, name: 'GLP-2 5mg', sku: 'G', attributes: ['Gift wrap'] }, []),
  );
  expect(Object.values(outcomesOf(await bringIn()))).toEqual([
    'null × Retatrutide 10mg',
    '',
    'It was confirmed on an order that had other options.',
  ]);
  expect(await peptideNames()).toEqual(['Retatrutide 10mg']);
});

test('imports that overlap add each peptide and link once', async () => {
  const { store, server, bringIn, peptideNames, bell } = await startProductShop([
    'KPV 10mg',
    'KPV 10mg 10-pack',
    'DSIP 5mg',
  ]);
  // Requests that differ do not join, so these two race as two servers would. Neither reads on before the other.
  const waiting: (() => void)[] = [];
  store.faults.intercept = async ({ pathname }) => {
    if (!pathname.endsWith('/products')) return;
    await new Promise<void>((resolve) => {
      if (waiting.push(resolve) >= 2) for (const release of waiting) release();
    });
  };
  const replies = await Promise.all([bringIn(), bringIn({ answers: [{ productId: 99, contents: [] }] })]);
  expect(replies.flatMap(({ newPeptides }) => newPeptides)).toHaveLength(2);
  expect(await peptideNames()).toEqual(['DSIP 5mg', 'KPV 10mg']);
  expect(await server.rows('productLinks')).toHaveLength(3);
  expect(await bell()).toEqual([]);
});

test.each([true, false])(
  '450 products come in over several pages (one list of variations: %s)',
  async (isRecent) => {
    const nameOf = (index: number) => `Compound ${String.fromCodePoint(65 + (index % 26))}${100 + index}`;
    const { store, bringIn, server } = await startProductShop(
      Array.from({ length: 150 }, (_, index) => ({
        id: index * 10 + 1,
        name: nameOf(index),
        variations: ['5mg', '10mg', '10mg, 10 vials'].map((Size, place) => ({
          id: index * 10 + 2 + place,
          options: { Size },
        })),
      })),
    );
    store.catalogue.listsAllVariations = isRecent;
    store.faults.losesHeaders = !isRecent;
    await bringIn();
    const peptides = await server.rows('peptides');
    expect([peptides.length, new Set(peptides.map(({ prefix }) => prefix)).size]).toEqual([300, 300]);
    expect(await server.rows('productLinks')).toHaveLength(450);
    expect(store.requests.some(({ url }) => /products\/\d+\/variations/.test(url.pathname))).toBe(!isRecent);
  },
);

test("another store's ids mean other products, whatever a tablet that was away says", async () => {
  const shop = await startProductShop(['BPC-157 10mg'], 1);
  const { bringIn, asked, peptideNamed, server, tablets } = shop;
  await bringIn();
  expect(await asked({ name: 'House blend', product_id: 1 })).toEqual(['certain 1 BPC-157 10mg']);
  await shop.syncAll();
  const kit = [{ peptideId: (await peptideNamed('BPC-157 10mg')).id, vials: 5 }];
  await tablets[0].run(linkProduct, linkTo(idKeyOf(1), 'BPC-157 10mg', kit));

  const moved = await openStandIn({ clock: server.services.clock, orders: [...shop.store.orders.values()] });
  await shop.connect(moved);
  expect(await server.rows('productLinks')).toHaveLength(1);

  const other = await openStandIn({ clock: server.services.clock });
  other.catalogue.add(aRawProduct({ id: 1, name: 'Semax 10mg' }));
  await shop.connect(other);
  await shop.syncAll();
  expect(await asked({ name: 'House blend', product_id: 1 }, other)).toEqual(['unknown 1']);
  await bringIn();
  expect(await asked({ name: 'House blend', product_id: 1 }, other)).toEqual(['certain 1 Semax 10mg']);
});

test('a store that fails part-way saves nothing, and names the cause', async () => {
  const { store, api, peptideNames, bringIn } = await startProductShop(['KPV 10mg', ANY_DOSE]);
  store.faults.intercept = ({ pathname }) => (pathname.endsWith('/variations') ? htmlReply(403) : undefined);
  expect(await api.post(PRODUCT_IMPORT_PATH)).toMatchObject({
    status: 502,
    body: { message: expect.stringContaining('A firewall') },
  });
  store.faults.intercept = () => jsonReply([{ id: 1, name: 'KPV 10mg' }]);
  expect((await api.post(PRODUCT_IMPORT_PATH)).body.message).toContain('the same page twice');
  expect(await peptideNames()).toEqual([]);

  store.faults.intercept = undefined;
  await bringIn();
  expect(await peptideNames()).toEqual(['KPV 10mg']);
});

test('with no store there is nothing to bring in', async () => {
  const { api } = await startShop();
  expect(await api.post(PRODUCT_IMPORT_PATH)).toMatchObject({ status: 409, body: { code: 'not_connected' } });
});

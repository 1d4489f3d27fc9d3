import { expect, test } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { editPeptide } from '#shared-types/peptides/commands.ts';
import type { PeptideFields } from '#shared-types/peptides/peptide.ts';
import { startProductShop } from '#tests/support/product-shop.ts';
import { aPng, sha256 } from '#tests/support/samples.ts';
import { openStandIn } from '#tests/support/store-shop.ts';
import { aRawProduct } from '../stand-in/raw-product.ts';
import { htmlReply } from '../stand-in/replies.ts';
import { fetchPicture } from './fetch-picture.ts';
import { isPublicAddress } from './public-address.ts';

const picture = (background: string) => aPng({ width: 40, height: 30, background });

test("a peptide gets its single vial's picture, fetched without the key, and a person's choice stays", async () => {
  const { store, server, api, bringIn, peptideNamed } = await startProductShop([]);
  const [vial, kit, own] = [await picture('red'), await picture('green'), await picture('blue')];
  const [vialImage, kitImage] = [
    store.catalogue.upload('vial.png', vial),
    store.catalogue.upload('kit.png', kit),
  ];
  store.catalogue.add(
    aRawProduct({
      id: 1,
      name: 'KPV 10mg',
      images: [vialImage],
      variations: [
        { id: 2, options: { Vials: '10' }, image: kitImage },
        { id: 3, options: { Vials: '1' } },
      ],
    }),
    aRawProduct({ id: 4, name: 'DSIP 5mg', images: [kitImage] }),
    aRawProduct({ id: 5, name: 'Semax 5mg + Selank 5mg Bundle', images: [kitImage] }),
  );
  await api.post('/api/peptides', formOf({ name: 'DSIP', dose: '5', prefix: 'DSI' }, own));
  const pictureOf = async (name: string) => (await peptideNamed(name)).imageFile;

  expect(await bringIn()).toMatchObject({ picturesAdded: 1, pictureProblems: [] });
  expect([await pictureOf('KPV 10mg'), await pictureOf('DSIP 5mg'), await pictureOf('Semax 5mg')]).toEqual([
    sha256(vial),
    sha256(own),
    null,
  ]);
  expect((await api.get(`/files/${sha256(vial)}/display`)).status).toBe(200);
  const fetched = store.requests.filter(({ url }) => url.pathname.includes('/uploads/'));
  expect(fetched.map(({ url, authorization }) => [url.href, authorization])).toEqual([
    [vialImage.src, undefined],
  ]);

  await server.run(editPeptide, editOf<PeptideFields>(await peptideNamed('KPV 10mg'), { imageFile: null }));
  expect((await bringIn()).picturesAdded).toBe(0);
});

function formOf(fields: Record<string, string>, image: Buffer): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  form.set('image', new Blob([new Uint8Array(image)]), 'own.png');
  return form;
}

test('a picture that fails is reported, fails nothing else, and is tried again by the next import', async () => {
  const { store, bringIn, peptideNames } = await startProductShop([]);
  const neighbour = await openStandIn();
  const good = await picture('red');
  const elsewhere = neighbour.catalogue.upload('a.png', good).src;
  const addresses = {
    Alpha: `${store.url}/wp-content/uploads/late.png`,
    Bravo: store.catalogue.upload('large.png', Buffer.concat([good, Buffer.alloc(6_000_000)])).src,
    Charlie: store.catalogue.upload('page.png', Buffer.from('<svg></svg>')).src,
    Delta: store.catalogue.upload('cut.png', good.subarray(0, 40)).src,
    Echo: elsewhere,
    Foxtrot: elsewhere.replace('127.0.0.1', 'localhost'),
    Golf: `${store.url}/away`,
    Hotel: 'data:image/png;base64,AAAA',
    India: `${store.url}/moved`,
    Juliet: `${store.url}/circle`,
  };
  const redirects: Record<string, string> = {
    '/away': elsewhere,
    '/moved': store.catalogue.upload('good.png', good).src,
    '/circle': '/circle',
  };
  store.faults.intercept = ({ pathname }) => {
    const location = redirects[pathname];
    return location ? htmlReply(302, { Location: location }) : undefined;
  };
  for (const [index, [name, src]] of Object.entries(addresses).entries())
    store.catalogue.add(aRawProduct({ id: index + 1, name: `${name} 5mg`, images: [{ id: 1, src }] }));

  const { picturesAdded, pictureProblems } = await bringIn();
  const notPublic = "Its address is neither public nor the store's own";
  expect(Object.fromEntries(pictureProblems.map(({ peptide, reason }) => [peptide, reason]))).toEqual({
    'Alpha 5mg': 'Its address answered with HTTP 404',
    'Bravo 5mg': 'Image size must be less than 5MB',
    'Charlie 5mg': 'It is not a PNG, JPG, WebP or GIF',
    'Delta 5mg': expect.stringContaining('could not be read'),
    'Echo 5mg': notPublic,
    'Foxtrot 5mg': notPublic,
    'Golf 5mg': notPublic,
    'Hotel 5mg': 'Its address is not a web address',
    'Juliet 5mg': 'Its address answered with HTTP 302',
  });
  expect([picturesAdded, (await peptideNames()).length, neighbour.requests]).toEqual([1, 10, []]);

  store.catalogue.upload('late.png', good);
  expect((await bringIn()).picturesAdded).toBe(1);
});

test('a picture that never comes is given up', async () => {
  const store = await openStandIn();
  store.faults.intercept = () => new Promise(() => {});
  const request = {
    address: '/a.png',
    storeUrl: store.url,
    signal: new AbortController().signal,
    timeoutMs: 50,
  };
  await expect(fetchPicture(request)).rejects.toThrow('It took too long to fetch');
});

test('only addresses that the internet routes are public', () => {
  const hidden = [
    '127.0.0.1',
    '10.1.2.3',
    '172.31.0.1',
    '192.168.1.1',
    '169.254.0.1',
    '0.0.0.0',
    '::1',
    'fd00::1',
  ];
  const wrapped = ['::ffff:10.1.2.3', '2002:a01:203::1'];
  expect([...hidden, ...wrapped, '203.0.113.7', '2001:db8::7'].filter(isPublicAddress)).toEqual([
    '203.0.113.7',
    '2001:db8::7',
  ]);
});

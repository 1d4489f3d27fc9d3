import { packOrder } from '../packing/pack-order.ts';
import { returnVials } from '../packing/return-vials.ts';
import { linkProduct } from '../product-matching/link-product.ts';
import { deleteOrder, restoreOrder } from './delete-order.ts';
import { editOrder } from './edit-order.ts';
import { recordOrder } from './record-order.ts';

export const orderCommands = [
  recordOrder,
  editOrder,
  packOrder,
  returnVials,
  deleteOrder,
  restoreOrder,
  linkProduct,
];

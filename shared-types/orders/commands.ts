import { deleteOrder, restoreOrder } from './delete-order.ts';
import { editOrder } from './edit-order.ts';
import { linkProduct } from './link-product.ts';
import { packOrder } from './pack-order.ts';
import { recordOrder } from './record-order.ts';

export const orderCommands = [recordOrder, editOrder, packOrder, deleteOrder, restoreOrder, linkProduct];

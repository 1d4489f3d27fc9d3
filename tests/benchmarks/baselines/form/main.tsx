import {
  Button,
  Field,
  FluentProvider,
  Input,
  Textarea,
  Toast,
  Toaster,
  ToastTitle,
  useToastController,
  webLightTheme,
} from '@fluentui/react-components';
import { Dexie } from 'dexie';
import { createRoot } from 'react-dom/client';

const db = new Dexie('form', { chromeTransactionDurability: 'strict' });
db.version(1).stores({ orders: '++id' });

function OrderForm() {
  const { dispatchToast } = useToastController();
  async function save(form: HTMLFormElement) {
    const order = Object.fromEntries(new FormData(form)) as Record<string, string>;
    await db.table('orders').add(order);
    dispatchToast(
      <Toast>
        <ToastTitle>Order {order.orderNumber} has batch</ToastTitle>
      </Toast>,
      { timeout: 1000 },
    );
    form.reset();
  }
  return (
    <form onSubmit={(event) => (event.preventDefault(), void save(event.currentTarget))}>
      <Field label="Order Number">
        <Input name="orderNumber" autoFocus />
      </Field>
      <Field label="Order Date">
        <Input name="orderDate" type="date" />
      </Field>
      <Field label="Product Batch">
        <Input name="batch" />
      </Field>
      <Field label="Customer Name">
        <Input name="customerName" />
      </Field>
      <Field label="Email">
        <Input name="email" />
      </Field>
      <Field label="Notes">
        <Textarea name="notes" />
      </Field>
      <Button type="submit" appearance="primary">
        Create Order
      </Button>
      <Toaster />
    </form>
  );
}

createRoot(document.getElementById('root')!).render(
  <FluentProvider theme={webLightTheme}>
    <OrderForm />
  </FluentProvider>,
);

// Loaded into a server under test. Each message moves its clock on by that many milliseconds, and is then answered.
const RealDate = Date;
let offset = 0;
const now = () => RealDate.now() + offset;

process.on('message', (ms) => {
  offset += ms;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, values, subclass) =>
      Reflect.construct(target, values.length > 0 ? values : [now()], subclass),
    get: (target, name) => (name === 'now' ? now : target[name]),
  });
  process.send('moved');
});
process.channel?.unref();

// Loaded into a server before its own code. While the file that FULL_DISK names exists, the disk acts as that file says.
const fs = require('node:fs');

const faults = () =>
  fs.existsSync(process.env.FULL_DISK) ? fs.readFileSync(process.env.FULL_DISK, 'utf8') : '';

for (const name of ['writeSync', 'fsyncSync']) {
  const real = fs[name];
  fs[name] = (descriptor, ...rest) => {
    if (descriptor > 2 && fs.fstatSync(descriptor).isFile() && faults().includes(name))
      throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    return real(descriptor, ...rest);
  };
}

const { statfsSync } = fs;
fs.statfsSync = (path) => Object.assign(statfsSync(path), faults().includes('statfs') && { bavail: 0 });

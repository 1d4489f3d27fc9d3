import { z } from 'zod';

// The content security policy forbids eval, and zod would otherwise try it as the first schema is made.
z.config({ jitless: true });

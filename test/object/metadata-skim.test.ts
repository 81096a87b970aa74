import { encode } from '@msgpack/msgpack';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { skimKernels } from '../../src/object/metadata-skim.ts';

it('finds the figures among values of any kind, and refuses a note that is cut', () => {
  const other = fc.array(
    fc.oneof(fc.jsonValue(), fc.uint8Array(), fc.date({ noInvalidDate: true }), fc.string({ minLength: 300 })),
  );
  const property = fc.property(
    other,
    fc.maxSafeNat(),
    fc.string({ size: 'large' }),
    fc.nat(),
    (junk, count, symbol, cut) => {
      const figures = { '.symbol': symbol, '.vgpr_count': count, '.reqd_workgroup_size': [256, 1, 1] };
      const bytes = encode({ before: junk, 'amdhsa.kernels': [{ '.args': junk, ...figures }, figures], after: junk });
      expect(skimKernels(bytes)).toEqual({ 'amdhsa.kernels': [figures, figures] });
      expect(skimKernels(bytes.subarray(0, cut % bytes.length))).toBeUndefined();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

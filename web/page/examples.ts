import source from '../../examples/kernels.hip';
import plain from '../../examples/kernels.hipfb';
import unrolled from '../../examples/kernels-unrolled.hipfb';

export const EXAMPLE: File = new File([plain], 'kernels.hipfb');
export const EXAMPLE_SOURCE: File = new File([source], 'kernels.hip');
export const OTHER_EXAMPLE: File = new File([unrolled], 'kernels-unrolled.hipfb');

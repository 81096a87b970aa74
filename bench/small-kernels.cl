// Hundreds of small kernels, so that descriptors, symbols and metadata are most of the compiler's output.
#define KERNEL(number)                                                                                  \
  kernel void sum##number(global float *out, global const float *in, int count, float factor) {        \
    int id = __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x();                 \
    float total = 0;                                                                                    \
    for (int i = 0; i < count; i++) total += in[id * 1##number + i] * factor;                           \
    out[id] = total / in[0];                                                                            \
  }
#define TEN(EACH, n) EACH(n##0) EACH(n##1) EACH(n##2) EACH(n##3) EACH(n##4) EACH(n##5) EACH(n##6) EACH(n##7) EACH(n##8) EACH(n##9)
#define HUNDRED(n) \
  TEN(KERNEL, n##0) TEN(KERNEL, n##1) TEN(KERNEL, n##2) TEN(KERNEL, n##3) TEN(KERNEL, n##4) \
  TEN(KERNEL, n##5) TEN(KERNEL, n##6) TEN(KERNEL, n##7) TEN(KERNEL, n##8) TEN(KERNEL, n##9)

HUNDRED(1) HUNDRED(2) HUNDRED(3)

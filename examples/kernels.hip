// The explorer's example, which needs no HIP headers. build-kernels.sh makes the two bundles beside it.
#define KERNEL(threads) __attribute__((global, amdgpu_flat_work_group_size(threads, threads))) void
#define SHARED __attribute__((shared))
#define THREAD __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()

using uint = unsigned;
using float16 = float __attribute__((ext_vector_type(16)));

__attribute__((device, always_inline, nodebug)) static void synchronize() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

KERNEL(256) sparse_matvec(float *y, const float *x, const float *values, const uint *columns, const uint *starts,
                          uint rows) {
  uint row = GROUP * 256 + THREAD;
  if (row >= rows) return;
  float sum = 0;
#pragma unroll UNROLL
  for (uint i = starts[row]; i < starts[row + 1]; i++)
    sum += values[i] * x[columns[i]];
  y[row] = sum;
}

// Its LDS limits its occupancy.
KERNEL(256) histogram(uint *counts, const unsigned short *samples, uint count) {
  SHARED uint bins[8192];
#pragma unroll UNROLL
  for (uint i = THREAD; i < 8192; i += 256) bins[i] = 0;
  synchronize();
  for (uint i = GROUP * 256 + THREAD; i < count; i += 65536)
    __sync_fetch_and_add(&bins[samples[i] >> 3], 1);
  synchronize();
  for (uint i = THREAD; i < 8192; i += 256)
    if (bins[i]) __sync_fetch_and_add(&counts[i], bins[i]);
}

// Wrong on purpose: the compiler cannot see that the inline assembly loads, and so does not wait for it.
KERNEL(256) missing_wait(float *y, const float *x) {
  float value;
  asm volatile("global_load_dword %0, %1, off" : "=v"(value) : "v"(x + THREAD));
  y[THREAD] = value * value;
}

template <typename Real, uint TILE> KERNEL(TILE * TILE) matmul(Real *c, const Real *a, const Real *b, uint size) {
  SHARED Real left[TILE][TILE], right[TILE][TILE];
  uint x = THREAD % TILE, y = THREAD / TILE;
  uint row = __builtin_amdgcn_workgroup_id_y() * TILE + y, column = GROUP * TILE + x;
  Real sum = 0;
  for (uint tile = 0; tile < size; tile += TILE) {
    left[y][x] = a[row * size + tile + x];
    right[y][x] = b[(tile + y) * size + column];
    synchronize();
#pragma unroll UNROLL
    for (uint k = 0; k < TILE; k++)
      sum += left[y][k] * right[k][x];
    synchronize();
  }
  c[row * size + column] = sum;
}
template __attribute__((global)) void matmul<float, 16>(float *, const float *, const float *, uint);
template __attribute__((global)) void matmul<double, 32>(double *, const double *, const double *, uint);

// Its vector registers limit its occupancy.
template <uint ROWS> KERNEL(256) outer_product(float16 *c, const float *a, const float16 *b, uint depth) {
  float16 sums[ROWS] = {};
  for (uint k = 0; k < depth; k++) {
    float16 right = b[k * 256 + THREAD];
#pragma unroll
    for (uint i = 0; i < ROWS; i++) sums[i] += a[k * ROWS + i] * right;
  }
#pragma unroll
  for (uint i = 0; i < ROWS; i++) c[i * 256 + THREAD] = sums[i];
}
template __attribute__((global)) void outer_product<6>(float16 *, const float *, const float16 *, uint);

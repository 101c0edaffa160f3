// The linalg dialect's named ops, which differ only in their maps and bodies.
#include "dialects/arith.h"
#include "dialects/linalg_structure.h"
#include "dialects/math.h"

#define NAMED_OP(id, mnemonic, what, shown, structure, maps) \
  NAMED_WITH(0, id, mnemonic, what, shown, structure, maps)
#define NAMED_WITH(trait, id, mnemonic, what, shown, structure, maps)                              \
  const OpInfo id = {                                                                              \
      .name = "linalg." mnemonic,                                                                  \
      .summary = (what),                                                                           \
      .example = "linalg." mnemonic " " shown,                                                     \
      STRUCTURED(OP_SEGMENTED | (trait), ARITY_VARIADIC),                                          \
      .attrs = ATTRS(DEFAULTED("indexing_maps", &A_ANY, maps), OPTIONAL("cast", &LINALG_TYPE_FN)), \
      .read = linalg_read_named,                                                                   \
      .print = linalg_print_named,                                                                 \
      .data = (structure)}
#define APPLIES(op) (&(const Structure){.function = &op})
#define COMBINES(by) (&(const Structure){.sign = (by)})
#define CONTRACTS(letters) (&(const Structure){.sign = '*', .indices = (letters)})

#define OF_TWO(a, b, c) \
  "ins(%a, %b : memref<" a "f32>, memref<" b "f32>) outs(%c : memref<" c "f32>)"
#define OF_ONE "ins(%a : memref<4xf32>) outs(%c : memref<4xf32>)"
#define OF_EQUALS OF_TWO("4x", "4x", "4x")
#define MAP3(indices) "affine_map<(d0, d1, d2) -> (" indices ")>"
#define MAP4(indices) "affine_map<(d0, d1, d2, d3) -> (d0, " indices ")>"

NAMED_OP(LINALG_FILL, "fill", "Sets every element to one value.",
         "ins(%x : f32) outs(%c : memref<4xf32>)", NULL, NULL);
NAMED_OP(LINALG_COPY, "copy", "Copies every element.", OF_ONE, NULL, NULL);
NAMED_OP(LINALG_ADD, "add", "Adds element by element.", OF_EQUALS, COMBINES('+'), NULL);
NAMED_OP(LINALG_SUB, "sub", "Subtracts element by element.", OF_EQUALS, COMBINES('-'), NULL);
NAMED_OP(LINALG_MUL, "mul", "Multiplies element by element.", OF_EQUALS, COMBINES('*'), NULL);
NAMED_OP(LINALG_DIV, "div", "Divides element by element.", OF_EQUALS, COMBINES('/'), NULL);
NAMED_OP(LINALG_MAX, "max", "The greater of each two elements.", OF_EQUALS, COMBINES('>'), NULL);
NAMED_OP(LINALG_MIN, "min", "The lesser of each two elements.", OF_EQUALS, COMBINES('<'), NULL);
NAMED_OP(LINALG_ABS, "abs", "The absolute value of each element.", OF_ONE, APPLIES(MATH_ABSF),
         NULL);
NAMED_OP(LINALG_NEGF, "negf", "Negates each element.", OF_ONE, APPLIES(ARITH_NEGF), NULL);
NAMED_OP(LINALG_CEIL, "ceil", "Rounds each element up.", OF_ONE, APPLIES(MATH_CEIL), NULL);
NAMED_OP(LINALG_FLOOR, "floor", "Rounds each element down.", OF_ONE, APPLIES(MATH_FLOOR), NULL);
NAMED_OP(LINALG_EXP, "exp", "e to the power of each element.", OF_ONE, APPLIES(MATH_EXP), NULL);
NAMED_OP(LINALG_LOG, "log", "The natural logarithm of each element.", OF_ONE, APPLIES(MATH_LOG),
         NULL);
NAMED_OP(LINALG_SQRT, "sqrt", "The square root of each element.", OF_ONE, APPLIES(MATH_SQRT), NULL);
NAMED_OP(LINALG_RSQRT, "rsqrt", "One over the square root of each element.", OF_ONE,
         APPLIES(MATH_RSQRT), NULL);
NAMED_OP(LINALG_TANH, "tanh", "The hyperbolic tangent of each element.", OF_ONE, APPLIES(MATH_TANH),
         NULL);
NAMED_WITH(OP_PRODUCT, LINALG_MATMUL, "matmul",
           "Adds the matrix product to the output. `indexing_maps` may transpose an input.",
           OF_TWO("2x3x", "3x4x", "2x4x"), CONTRACTS("mnk mk kn mn"),
           "[" MAP3("d0, d2") ", " MAP3("d2, d1") ", " MAP3("d0, d1") "]");
NAMED_OP(LINALG_BATCH_MATMUL, "batch_matmul",
         "A matrix product for each index of the first dimension.",
         OF_TWO("8x2x3x", "8x3x4x", "8x2x4x"), CONTRACTS("bmnk bmk bkn bmn"),
         "[" MAP4("d1, d3") ", " MAP4("d3, d2") ", " MAP4("d1, d2") "]");
NAMED_OP(LINALG_MATVEC, "matvec", "Adds the product of a matrix and a vector to the output.",
         OF_TWO("2x3x", "3x", "2x"), CONTRACTS("mk mk k m"), NULL);
NAMED_OP(LINALG_VECMAT, "vecmat", "Adds the product of a vector and a matrix to the output.",
         OF_TWO("3x", "3x4x", "4x"), CONTRACTS("nk k kn n"), NULL);
NAMED_OP(LINALG_DOT, "dot", "Adds the dot product of two vectors to the output.",
         OF_TWO("3x", "3x", ""), CONTRACTS("k k k -"), NULL);
NAMED_OP(LINALG_CONV_1D, "conv_1d",
         "Slides a filter along a vector, and adds the sums to the output.",
         OF_TWO("5x", "3x", "3x"), CONTRACTS("wj w+j j w"), NULL);
NAMED_OP(LINALG_CONV_2D, "conv_2d",
         "Slides a filter over a matrix, and adds the sums to the output.",
         OF_TWO("5x5x", "3x3x", "3x3x"), CONTRACTS("hwij h+iw+j ij hw"), NULL);

#define DIMS_1 "?x"
#define DIMS_2 "?x?x"
#define DIMS_3 "?x?x?x"
#define DIMS_4 DIMS_2 DIMS_2
#define DIMS_5 DIMS_2 DIMS_3
#define DIMS_6 DIMS_3 DIMS_3
#define RANKS(a, b, c) OF_TWO(DIMS_##a, DIMS_##b, DIMS_##c)
#define WITH_ZEROS(a, b, c)                                       \
  "ins(%a, %b, %x, %y : memref<" DIMS_##a "i8>, memref<" DIMS_##b \
      "i8>, i32, i32) outs(%c : memref<" DIMS_##c "i32>)"

// What a row of the table is: its example, its structure, and a summary.
#define SUMS(a, b, c, letters, what) RANKS(a, b, c), CONTRACTS(letters), what
#define CONVOLVES(a, b, c, letters) \
  SUMS(a, b, c, letters,            \
       "Adds a convolution to the output. The name gives the order of the dimensions.")
#define BY_CHANNEL(a, b, c, letters) \
  SUMS(a, b, c, letters, "Adds a convolution of each channel alone to the output.")
#define QUANTIZED(a, b, c, letters)                                                     \
  WITH_ZEROS(a, b, c),                                                                  \
      (&(const Structure){.sign = '*', .indices = (letters), .has_zero_points = true}), \
      "Like the op of the shorter name, after subtracting a zero point from each factor."
#define POOLS(a, b, letters, ...)                                                                \
  "ins(%a, %b : memref<" DIMS_##a "i32>, memref<" DIMS_##b "i32>) outs(%c : memref<" DIMS_##a    \
      "i32>)",                                                                                   \
      (&(const Structure){.indices = (letters), __VA_ARGS__}),                                   \
      "Combines each window of the input with an element of the output. The second input gives " \
      "only the window's shape."
#define MAPS(op, what) OF_ONE, APPLIES(op), what

// The letters of an op's loops are in the order in which MLIR nests them.
#define NHWC_HWCF "nhwfijc nh+iw+jc ijcf nhwf"
#define NHWC_FHWC "nhwfijc nh+iw+jc fijc nhwf"
#define NCHW_FCHW "nfhwcij nch+iw+j fcij nfhw"
#define NGCHW_GFCHW "ngfhwcij ngch+iw+j gfcij ngfhw"
#define NHWGC_GFHWC "nhwgfijc nh+iw+jgc gfijc nhwgf"
#define NDHWC_DHWCF "ndhwfkijc nd+kh+iw+jc kijcf ndhwf"
#define NHWC_HWC "nhwcij nh+iw+jc ijc nhwc"
#define NHWC_HWCM "nhwcmij nh+iw+jc ijcm nhwcm"
#define NWC "nwcj nw+jc j nwc"
#define NCW "ncwj ncw+j j ncw"
#define NHWC "nhwcij nh+iw+jc ij nhwc"
#define NCHW "nchwij nch+iw+j ij nchw"
#define NDHWC "ndhwckij nd+kh+iw+jc kij ndhwc"

// No pass refers to any of these.
// clang-format off
#define TABLE_OPS(X) \
  X(erf,                           MAPS(MATH_ERF, "The error function of each element.")) \
  X(round,                         MAPS(MATH_ROUND, "Rounds each element.")) \
  X(batch_matvec,                  SUMS(3, 2, 2, "bmk bmk bk bm", "A `matvec` for each index of the first dimension.")) \
  X(batch_vecmat,                  SUMS(2, 3, 2, "bnk bk bkn bn", "A `vecmat` for each index of the first dimension.")) \
  X(mmt4d,                         SUMS(4, 4, 4, "mnkijl mkil nkjl mnij", "A product of matrices that lie in tiles.")) \
  X(batch_mmt4d,                   SUMS(5, 5, 5, "bmnkijl bmkil bnkjl bmnij", "An `mmt4d` for each index of the first dimension.")) \
  X(quantized_matmul,              QUANTIZED(2, 2, 2, "mnk mk kn mn")) \
  X(quantized_batch_matmul,        QUANTIZED(3, 3, 3, "bmnk bmk bkn bmn")) \
  X(conv_3d,                       CONVOLVES(3, 3, 3, "dhwkij d+kh+iw+j kij dhw")) \
  X(conv_1d_nwc_wcf,               CONVOLVES(3, 3, 3, "nwfjc nw+jc jcf nwf")) \
  X(conv_1d_ncw_fcw,               CONVOLVES(3, 3, 3, "nfwcj ncw+j fcj nfw")) \
  X(conv_2d_nhwc_hwcf,             CONVOLVES(4, 4, 4, NHWC_HWCF)) \
  X(conv_2d_nhwc_hwcf_q,           QUANTIZED(4, 4, 4, NHWC_HWCF)) \
  X(conv_2d_nhwc_fhwc,             CONVOLVES(4, 4, 4, NHWC_FHWC)) \
  X(conv_2d_nhwc_fhwc_q,           QUANTIZED(4, 4, 4, NHWC_FHWC)) \
  X(conv_2d_nchw_fchw,             CONVOLVES(4, 4, 4, NCHW_FCHW)) \
  X(conv_2d_nchw_fchw_q,           QUANTIZED(4, 4, 4, NCHW_FCHW)) \
  X(conv_2d_ngchw_fgchw,           CONVOLVES(5, 5, 5, "ngfhwcij ngch+iw+j fgcij ngfhw")) \
  X(conv_2d_ngchw_gfchw,           CONVOLVES(5, 5, 5, NGCHW_GFCHW)) \
  X(conv_2d_ngchw_gfchw_q,         QUANTIZED(5, 5, 5, NGCHW_GFCHW)) \
  X(conv_2d_nhwgc_gfhwc,           CONVOLVES(5, 5, 5, NHWGC_GFHWC)) \
  X(conv_2d_nhwgc_gfhwc_q,         QUANTIZED(5, 5, 5, NHWGC_GFHWC)) \
  X(conv_3d_ndhwc_dhwcf,           CONVOLVES(5, 5, 5, NDHWC_DHWCF)) \
  X(conv_3d_ndhwc_dhwcf_q,         QUANTIZED(5, 5, 5, NDHWC_DHWCF)) \
  X(conv_3d_ncdhw_fcdhw,           CONVOLVES(5, 5, 5, "ndhwfkijc ncd+kh+iw+j fckij nfdhw")) \
  X(depthwise_conv_1d_nwc_wc,      BY_CHANNEL(3, 2, 3, "nwcj nw+jc jc nwc")) \
  X(depthwise_conv_1d_ncw_cw,      BY_CHANNEL(3, 2, 3, "nwcj ncw+j cj ncw")) \
  X(depthwise_conv_1d_nwc_wcm,     BY_CHANNEL(3, 3, 4, "nwcmj nw+jc jcm nwcm")) \
  X(depthwise_conv_2d_nhwc_hwc,    BY_CHANNEL(4, 3, 4, NHWC_HWC)) \
  X(depthwise_conv_2d_nhwc_hwc_q,  QUANTIZED(4, 3, 4, NHWC_HWC)) \
  X(depthwise_conv_2d_nchw_chw,    BY_CHANNEL(4, 3, 4, "nhwcij nch+iw+j cij nchw")) \
  X(depthwise_conv_2d_nhwc_hwcm,   BY_CHANNEL(4, 4, 5, NHWC_HWCM)) \
  X(depthwise_conv_2d_nhwc_hwcm_q, QUANTIZED(4, 4, 5, NHWC_HWCM)) \
  X(depthwise_conv_3d_ndhwc_dhwc,  BY_CHANNEL(5, 4, 5, "ndhwkijc nd+kh+iw+jc kijc ndhwc")) \
  X(depthwise_conv_3d_ncdhw_cdhw,  BY_CHANNEL(5, 4, 5, "ndhwkijc ncd+kh+iw+j ckij ncdhw")) \
  X(depthwise_conv_3d_ndhwc_dhwcm, BY_CHANNEL(5, 5, 6, "ndhwmkijc nd+kh+iw+jc kijcm ndhwcm")) \
  X(pooling_nwc_sum,               POOLS(3, 1, NWC, .pools = '+')) \
  X(pooling_nwc_max,               POOLS(3, 1, NWC, .pools = '>')) \
  X(pooling_nwc_min,               POOLS(3, 1, NWC, .pools = '<')) \
  X(pooling_nwc_max_unsigned,      POOLS(3, 1, NWC, .pools = '>', .is_unsigned = true)) \
  X(pooling_nwc_min_unsigned,      POOLS(3, 1, NWC, .pools = '<', .is_unsigned = true)) \
  X(pooling_ncw_sum,               POOLS(3, 1, NCW, .pools = '+')) \
  X(pooling_ncw_max,               POOLS(3, 1, NCW, .pools = '>')) \
  X(pooling_nhwc_sum,              POOLS(4, 2, NHWC, .pools = '+')) \
  X(pooling_nhwc_max,              POOLS(4, 2, NHWC, .pools = '>')) \
  X(pooling_nhwc_min,              POOLS(4, 2, NHWC, .pools = '<')) \
  X(pooling_nhwc_max_unsigned,     POOLS(4, 2, NHWC, .pools = '>', .is_unsigned = true)) \
  X(pooling_nhwc_min_unsigned,     POOLS(4, 2, NHWC, .pools = '<', .is_unsigned = true)) \
  X(pooling_nchw_sum,              POOLS(4, 2, NCHW, .pools = '+')) \
  X(pooling_nchw_max,              POOLS(4, 2, NCHW, .pools = '>')) \
  X(pooling_ndhwc_sum,             POOLS(5, 3, NDHWC, .pools = '+')) \
  X(pooling_ndhwc_max,             POOLS(5, 3, NDHWC, .pools = '>')) \
  X(pooling_ndhwc_min,             POOLS(5, 3, NDHWC, .pools = '<'))
// clang-format on

#define RECORD(mnemonic, shown, structure, what)                                                  \
  &(const OpInfo){.name = "linalg." mnemonic,                                                     \
                  .summary = (what),                                                              \
                  .example = "linalg." mnemonic " " shown,                                        \
                  STRUCTURED(OP_SEGMENTED, ARITY_VARIADIC),                                       \
                  .attrs = ATTRS(OPTIONAL("strides", &A_DENSE), OPTIONAL("dilations", &A_DENSE)), \
                  .read = linalg_read_named,                                                      \
                  .print = linalg_print_named,                                                    \
                  .may_be_foreign = true,                                                         \
                  .data = (structure)},
#define ROW(mnemonic, ...) RECORD(#mnemonic, __VA_ARGS__)

const Dialect LINALG_DIALECT = {
    .name = "linalg",
    .summary = "Loop nests that still say what they compute, on tensors or buffers.",
    .ops = (const OpInfo *const[]){LINALG_OPS(OP_ADDRESS) TABLE_OPS(ROW) NULL},
    .attrs = TABLE(AttrInfo, &LINALG_ITERATOR_TYPE, &LINALG_TYPE_FN),
};

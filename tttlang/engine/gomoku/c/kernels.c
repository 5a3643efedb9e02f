/* The network's inner loops: plain C, and AVX2 for processors that turn out to have it. */
#include "network.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define MAY_HAVE_AVX2
#define SHARED static inline __attribute__((always_inline))
#else
#define SHARED static inline
#endif

/* Floats are added in one fixed order, and never fused, so every processor gets the same sums. */
SHARED void dense(const float *restrict layer, const float *restrict in, int inputs,
                  float *restrict out, int outputs) {
    for (int j = 0; j < outputs; j++) out[j] = layer[inputs * outputs + j];
    for (int i = 0; i < inputs; i++, layer += outputs)
        if (in[i] != 0)
            for (int j = 0; j < outputs; j++) out[j] += in[i] * layer[j];
}

static void layer(const Layer *layer, const int16_t *in, int inputs, int16_t least, int16_t most,
                  int16_t *out) {
    uint32_t sums[HIDDEN]; /* Unsigned, so that an absurd position wraps round as AVX2 does. */
    for (int j = 0; j < HIDDEN; j++) sums[j] = (uint32_t)layer->bias[j];
    for (int i = 0; i < inputs; i += 2)
        for (int j = 0; j < HIDDEN; j++)
            sums[j] +=
                in[i] * layer->weights[i / 2][j][0] + in[i + 1] * layer->weights[i / 2][j][1];
    for (int j = 0; j < HIDDEN; j++) {
        int32_t sum = (int32_t)sums[j] >> WEIGHT_BITS;
        out[j] = (int16_t)(sum < least ? least : sum > most ? most : sum);
    }
}

static inline int16_t clip(int16_t sum) {
    sum = sum < 0 ? 0 : sum;
    return sum > 127 ? 127 : sum;
}

static void pool(const Change *changes, int count, const int16_t *before, int16_t *after) {
    int16_t gain[VALUE] = {0};
    for (const Change *change = changes; change < changes + count; change++) {
        for (int j = 0; j < VALUE; j++) {
            int16_t others = change->others[0][j] + change->others[1][j] + change->others[2][j];
            gain[j] += clip(others + change->after[j]) - clip(others + change->before[j]);
        }
    }
    for (int j = 0; j < VALUE; j++) after[j] = before[j] + gain[j];
}

static void features(const int8_t *const (*rows)[4], int count, Features *restrict out) {
    for (int i = 0; i < count; i++)
        for (int j = VALUE; j < ROW; j++)
            out[i][j - VALUE] = clip(rows[i][0][j] + rows[i][1][j] + rows[i][2][j] + rows[i][3][j]);
}

/* The trainer bounds the weights so that neither `mixed` nor `sum` can overflow. */
SHARED void mix(const Mixer *mixer, const Features *features, const int16_t *weights,
                const uint16_t *cells, int count, float *out) {
    for (int i = 0; i < count; i++) {
        const Features *at = features + cells[i], *above = at - STRIDE, *below = at + STRIDE;
        int32_t sum = 0;
#pragma GCC unroll 1
        for (int j = 0; j < POLICY; j++) {
            int16_t straight = at[-1][j] + at[1][j] + above[0][j] + below[0][j];
            int16_t diagonal = above[-1][j] + above[1][j] + below[-1][j] + below[1][j];
            int16_t mixed = mixer->bias[j] + mixer->own[j] * at[0][j]
                + mixer->straight[j] * straight + mixer->diagonal[j] * diagonal;
            mixed = mixed < 0 ? 0 : mixed;
            sum += mixed * weights[j];
        }
        out[i] = (float)sum;
    }
}

static const Kernels PLAIN = {dense, layer, pool, features, mix};

#ifdef MAY_HAVE_AVX2
#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2"))) static

AVX2 void dense_avx2(const float *layer, const float *in, int inputs, float *out, int outputs) {
    dense(layer, in, inputs, out, outputs);
}

AVX2 void mix_avx2(const Mixer *mixer, const Features *features, const int16_t *weights,
                   const uint16_t *cells, int count, float *out) {
    mix(mixer, features, weights, cells, count, out);
}

AVX2 void layer_avx2(const Layer *layer, const int16_t *in, int inputs, int16_t least, int16_t most,
                     int16_t *out) {
    __m256i sums[HIDDEN / 8];
    for (int j = 0; j < HIDDEN / 8; j++)
        sums[j] = _mm256_loadu_si256((const __m256i *)layer->bias + j);
    for (int i = 0; i < inputs; i += 2) {
        int32_t pair;
        memcpy(&pair, in + i, sizeof pair);
        for (int j = 0; j < HIDDEN / 8; j++) {
            __m256i weights = _mm256_loadu_si256((const __m256i *)layer->weights[i / 2] + j);
            sums[j] =
                _mm256_add_epi32(sums[j], _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
        }
    }
    for (int j = 0; j < HIDDEN / 8; j += 2) {
        __m256i words = _mm256_packs_epi32(_mm256_srai_epi32(sums[j], WEIGHT_BITS),
                                           _mm256_srai_epi32(sums[j + 1], WEIGHT_BITS));
        words = _mm256_permute4x64_epi64(words, 0xD8); /* Packing interleaves the halves. */
        words = _mm256_max_epi16(words, _mm256_set1_epi16(least));
        _mm256_storeu_si256((__m256i *)(out + 8 * j),
                            _mm256_min_epi16(words, _mm256_set1_epi16(most)));
    }
}

AVX2 inline __m256i load(const int8_t *bytes) { return _mm256_load_si256((const __m256i *)bytes); }

/* Entries lie within +-63, so two add up in a byte, and saturation then does the upper clip. */
AVX2 inline __m256i clipped(__m256i pair, __m256i third, __m256i fourth) {
    __m256i sum = _mm256_adds_epi8(pair, _mm256_add_epi8(third, fourth));
    return _mm256_max_epi8(sum, _mm256_setzero_si256());
}

AVX2 inline __m256i low_words(__m256i bytes) {
    return _mm256_cvtepi8_epi16(_mm256_castsi256_si128(bytes));
}

AVX2 inline __m256i high_words(__m256i bytes) {
    return _mm256_cvtepi8_epi16(_mm256_extracti128_si256(bytes, 1));
}

AVX2 void pool_avx2(const Change *changes, int count, const int16_t *before, int16_t *after) {
    __m256i gains[VALUE / 16] = {0};
    for (const Change *change = changes; change < changes + count; change++) {
        for (int j = 0; j < VALUE; j += 32) {
            __m256i pair =
                _mm256_add_epi8(load(change->others[0] + j), load(change->others[1] + j));
            __m256i third = load(change->others[2] + j);
            __m256i gain = _mm256_sub_epi8(clipped(pair, third, load(change->after + j)),
                                           clipped(pair, third, load(change->before + j)));
            gains[j / 16] = _mm256_add_epi16(gains[j / 16], low_words(gain));
            gains[j / 16 + 1] = _mm256_add_epi16(gains[j / 16 + 1], high_words(gain));
        }
    }
    int16_t gain[VALUE];
    for (int j = 0; j < VALUE; j += 16) _mm256_storeu_si256((__m256i *)(gain + j), gains[j / 16]);
    for (int j = 0; j < VALUE; j++) after[j] = before[j] + gain[j];
}

AVX2 void features_avx2(const int8_t *const (*rows)[4], int count, Features *out) {
    for (int i = 0; i < count; i++) {
        __m256i pair = _mm256_add_epi8(load(rows[i][0] + VALUE), load(rows[i][1] + VALUE));
        __m256i sum = clipped(pair, load(rows[i][2] + VALUE), load(rows[i][3] + VALUE));
        _mm256_storeu_si256((__m256i *)out[i], low_words(sum));
        _mm256_storeu_si256((__m256i *)out[i] + 1, high_words(sum));
    }
}

static const Kernels WITH_AVX2 = {dense_avx2, layer_avx2, pool_avx2, features_avx2, mix_avx2};
#endif

const Kernels *choose_kernels(bool portable) {
#ifdef MAY_HAVE_AVX2
    if (!portable && __builtin_cpu_supports("avx2")) return &WITH_AVX2;
#endif
    (void)portable;
    return &PLAIN;
}

#include "stam.h"

#include <fftw3.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

enum { W = VGA_WIDTH, H = VGA_HEIGHT, FREQUENCIES = W / 2 + 1 };

struct stam_fft {
    _Alignas(64) fftwf_complex spectra[2][H][FREQUENCIES];
    float dense[H][W]; /* A field without its border, aligned for FFTW's vector code. */
    struct stam stam;
    fftwf_plan forward[2], backward[2];
};

struct stam_fft *stam_fft_create(void)
{
    struct stam_fft *fft = bench_allocate(sizeof *fft);

    for (int i = 0; i < 2; i++) {
        fft->forward[i] =
            fftwf_plan_dft_r2c_2d(H, W, fft->dense[0], fft->spectra[i][0], FFTW_MEASURE);
        fft->backward[i] =
            fftwf_plan_dft_c2r_2d(H, W, fft->spectra[i][0], fft->dense[0], FFTW_MEASURE);
    }
    return fft;
}

void stam_fft_destroy(struct stam_fft *fft)
{
    for (int i = 0; i < 2; i++) {
        fftwf_destroy_plan(fft->forward[i]);
        fftwf_destroy_plan(fft->backward[i]);
    }
    free(fft);
}

/* Makes the velocity divergence-free: removes each Fourier mode's part along its wave vector. */
static void project(struct stam_fft *fft)
{
    for (int y = 0; y < H; y++) {
        for (int x = 0; x < FREQUENCIES; x++) {
            float kx = (float)x / W, ky = (float)(y <= H / 2 ? y : y - H) / H;
            float inverse = x || y ? 1 / (kx * kx + ky * ky) : 0;

            for (int part = 0; part < 2; part++) {
                float *u = &fft->spectra[0][y][x][part], *v = &fft->spectra[1][y][x][part];
                float along = (kx * *u + ky * *v) * inverse;

                *u = (*u - kx * along) * (1.0f / (W * H));
                *v = (*v - ky * along) * (1.0f / (W * H));
            }
        }
    }
}

static void transform(struct stam_fft *fft, stam_field field, fftwf_plan plan)
{
    for (int y = 0; y < H; y++)
        memcpy(fft->dense[y], &field[y + 1][1], sizeof fft->dense[y]);
    fftwf_execute(plan);
}

static void transform_back(struct stam_fft *fft, stam_field field, fftwf_plan plan)
{
    fftwf_execute(plan);
    for (int y = 0; y < H; y++)
        memcpy(&field[y + 1][1], fft->dense[y], sizeof fft->dense[y]);
}

void stam_fft_step(void *state)
{
    struct stam_fft *fft = state;

    stam_burn(&fft->stam);
    stam_advect_velocity(&fft->stam);
    transform(fft, fft->stam.u, fft->forward[0]);
    transform(fft, fft->stam.v, fft->forward[1]);
    project(fft);
    transform_back(fft, fft->stam.u, fft->backward[0]);
    transform_back(fft, fft->stam.v, fft->backward[1]);
    stam_advect_gas(&fft->stam);
}

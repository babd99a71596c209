#include "tests/unit/support/support.h"

#include "vga/dac.h"

static struct dac dac;

static void write_triple(uint8_t red, uint8_t green, uint8_t blue)
{
    dac_out(&dac, DAC_DATA, red);
    dac_out(&dac, DAC_DATA, green);
    dac_out(&dac, DAC_DATA, blue);
}

static uint32_t shown(int pixel)
{
    uint32_t colours[PALETTE_SIZE];

    dac_resolve(&dac, colours);
    return colours[pixel];
}

static void reset(void)
{
    dac_init(&dac);
}

START_TEST(a_triple_is_committed_on_blue)
{
    dac_out(&dac, DAC_WRITE_INDEX, 7);
    dac_out(&dac, DAC_DATA, 63);
    dac_out(&dac, DAC_DATA, 32);
    ck_assert_uint_eq(shown(7), 0);
    dac_out(&dac, DAC_DATA, 1);
    ck_assert_uint_eq(shown(7), 0xff8204);
}
END_TEST

START_TEST(a_new_index_discards_a_partial_triple)
{
    dac_out(&dac, DAC_DATA, 63);
    dac_out(&dac, DAC_WRITE_INDEX, 1);
    write_triple(0, 0, 63);
    ck_assert_uint_eq(shown(0), 0);
    ck_assert_uint_eq(shown(1), 0x0000ff);
}
END_TEST

START_TEST(both_indices_advance_and_wrap)
{
    dac_out(&dac, DAC_WRITE_INDEX, 255);
    write_triple(1, 2, 3);
    write_triple(4, 5, 6 | 0xc0);
    ck_assert_uint_eq(dac_in(&dac, DAC_WRITE_INDEX), 1);
    ck_assert_uint_eq(dac_in(&dac, DAC_READ_INDEX), 0);

    dac_out(&dac, DAC_READ_INDEX, 255);
    ck_assert_uint_eq(dac_in(&dac, DAC_READ_INDEX), 3);
    for (unsigned value = 1; value <= 6; value++)
        ck_assert_uint_eq(dac_in(&dac, DAC_DATA), value);
}
END_TEST

START_TEST(the_pel_mask_applies_to_pixels)
{
    dac_out(&dac, DAC_WRITE_INDEX, 0x05);
    write_triple(63, 0, 0);
    ck_assert_uint_eq(dac_in(&dac, DAC_PEL_MASK), 0xff);
    ck_assert_uint_eq(shown(0xa5), 0);
    dac_out(&dac, DAC_PEL_MASK, 0x0f);
    ck_assert_uint_eq(shown(0xa5), 0xff0000);
}
END_TEST

START_TEST(six_bits_expand_to_eight)
{
    write_triple(15, 16, 48);
    ck_assert_uint_eq(shown(0), 60 << 16 | 65 << 8 | 195);
}
END_TEST

START_TEST(a_fade_reprograms_the_entries)
{
    struct palette palette = {.colours[200] = {63, 40, 0}};

    dac_load(&dac, &palette, DAC_FULL_LEVEL);
    ck_assert_uint_eq(shown(200), 0xffa200);
    dac_load(&dac, &palette, DAC_FULL_LEVEL / 2);
    ck_assert_uint_eq(shown(200), 0x825100);
    dac_load(&dac, &palette, 0);
    ck_assert_uint_eq(shown(200), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, reset, NULL);
    tcase_add_test(tests, a_triple_is_committed_on_blue);
    tcase_add_test(tests, a_new_index_discards_a_partial_triple);
    tcase_add_test(tests, both_indices_advance_and_wrap);
    tcase_add_test(tests, the_pel_mask_applies_to_pixels);
    tcase_add_test(tests, six_bits_expand_to_eight);
    tcase_add_test(tests, a_fade_reprograms_the_entries);
}

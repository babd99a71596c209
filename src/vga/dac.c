/*
 * On a VGA card a pixel is an index into a table of 256 colours, with six bits for each of red,
 * green and blue. The table lives in the DAC. A program writes an entry's number to one port and
 * then three channel values to another, after which the number advances by itself. Changing the
 * table recolours the whole picture without touching a pixel, which is how fades are done.
 *
 * Real chips and emulators differ in the details. Here a colour takes effect when its blue is
 * written, setting either index discards a partial colour, and the two indices are independent.
 */
#include "vga/dac.h"

#include <string.h>

void dac_init(struct dac *dac)
{
    *dac = (struct dac){.pel_mask = 0xff, .output_percent = 100};
}

static void write_data(struct dac *dac, uint8_t value)
{
    dac->latch[dac->channel] = value & CHANNEL_MAX;
    if (++dac->channel == 3) {
        memcpy(dac->entries[dac->write_index++], dac->latch, sizeof dac->latch);
        dac->channel = 0;
    }
}

static uint8_t read_data(struct dac *dac)
{
    uint8_t value = dac->entries[dac->read_index][dac->channel];

    if (++dac->channel == 3) {
        dac->read_index++;
        dac->channel = 0;
    }
    return value;
}

void dac_out(struct dac *dac, enum dac_port port, uint8_t value)
{
    switch (port) {
    case DAC_PEL_MASK:
        dac->pel_mask = value;
        break;
    case DAC_READ_INDEX:
        dac->reading = true;
        dac->read_index = value;
        dac->channel = 0;
        break;
    case DAC_WRITE_INDEX:
        dac->reading = false;
        dac->write_index = value;
        dac->channel = 0;
        break;
    case DAC_DATA:
        write_data(dac, value);
        break;
    }
}

uint8_t dac_in(struct dac *dac, enum dac_port port)
{
    switch (port) {
    case DAC_PEL_MASK:
        return dac->pel_mask;
    case DAC_READ_INDEX:
        return dac->reading ? 3 : 0;
    case DAC_WRITE_INDEX:
        return dac->write_index;
    case DAC_DATA:
        return read_data(dac);
    }
    return 0xff; /* A port with no device behind it reads as all ones. */
}

static uint8_t dim(uint8_t channel, int level)
{
    return (uint8_t)((channel * level + DAC_FULL_LEVEL / 2) / DAC_FULL_LEVEL);
}

void dac_load(struct dac *dac, const struct palette *palette, int level)
{
    dac_out(dac, DAC_WRITE_INDEX, 0);
    for (int entry = 0; entry < PALETTE_SIZE; entry++) {
        dac_out(dac, DAC_DATA, dim(palette->colours[entry].red, level));
        dac_out(dac, DAC_DATA, dim(palette->colours[entry].green, level));
        dac_out(dac, DAC_DATA, dim(palette->colours[entry].blue, level));
    }
}

/* Replicating the top bits makes 63 exactly 255. */
static uint32_t output_level(const struct dac *dac, uint32_t channel)
{
    return ((channel << 2 | channel >> 4) * dac->output_percent + 50) / 100;
}

void dac_resolve(const struct dac *dac, uint32_t colours[PALETTE_SIZE])
{
    for (int pixel = 0; pixel < PALETTE_SIZE; pixel++) {
        const uint8_t *entry = dac->entries[pixel & dac->pel_mask];
        colours[pixel] = output_level(dac, entry[0]) << 16 | output_level(dac, entry[1]) << 8 |
                         output_level(dac, entry[2]);
    }
}

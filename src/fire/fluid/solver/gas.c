#include "fire/fluid/solver/gas.h"

#include <string.h>

static void fill_even_rows(struct gas *gas)
{
    for (int y = 0; y < FRAME_HEIGHT; y += 2)
        for (int s = 0; s < SPECIES; s++)
            for (int i = 0; i < GAS_STRIDE; i++)
                gas->rows[y].of[s][i] =
                    (int16_t)((gas->rows[max_int(y - 1, 1)].of[s][i] + gas->rows[y + 1].of[s][i]) /
                              2);
    for (int band = BANDS - 1; band > 0; band--) {
        gas->tiles[band] |= gas->tiles[band - 1];
        gas->smoky[band] |= gas->smoky[band - 1];
    }
}

void gas_set_spacing(struct gas *gas, int spacing)
{
    if (spacing < gas->spacing) {
        fill_even_rows(gas);
        memset(gas->ring, 0, sizeof gas->ring);
    }
    gas->spacing = spacing;
}

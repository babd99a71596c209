#include "fire/fluid/render/black_body.h"

#include <math.h>

static const double PLANCK = 6.62607015e-34, LIGHT_SPEED = 299792458, BOLTZMANN = 1.380649e-23;

double black_body_radiance(double metres, double kelvin)
{
    double quantum = PLANCK * LIGHT_SPEED / metres;

    return 2 * quantum * LIGHT_SPEED / (pow(metres, 4) * expm1(quantum / (BOLTZMANN * kelvin)));
}

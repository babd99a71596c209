#include "formats/colour_space.h"

struct hsv hsv_from_rgb(struct srgb rgb)
{
    float high = fmaxf(rgb.red, fmaxf(rgb.green, rgb.blue));
    float chroma = high - fminf(rgb.red, fminf(rgb.green, rgb.blue));
    float sixths;

    if (chroma <= 0)
        return (struct hsv){.value = high};
    if (high == rgb.red)
        sixths = (rgb.green - rgb.blue) / chroma;
    else if (high == rgb.green)
        sixths = 2 + (rgb.blue - rgb.red) / chroma;
    else
        sixths = 4 + (rgb.red - rgb.green) / chroma;
    return (struct hsv){
        .hue = fmodf(sixths / 6 + 1, 1), .saturation = chroma / high, .value = high};
}

/* A channel is full within a sixth of a turn of its own hue, and lowest beyond a third. */
static float hsv_channel(struct hsv hsv, float channel_hue)
{
    float sixths_away = 6 * fabsf(remainderf(hsv.hue - channel_hue, 1));

    return hsv.value * (1 - hsv.saturation * clamp_float(sixths_away - 1, 0, 1));
}

struct srgb rgb_from_hsv(struct hsv hsv)
{
    return (struct srgb){hsv_channel(hsv, 0), hsv_channel(hsv, 1 / 3.0f),
                         hsv_channel(hsv, 2 / 3.0f)};
}

struct srgb rgb_from_cmyk(float cyan, float magenta, float yellow, float black)
{
    return (struct srgb){(1 - cyan) * (1 - black), (1 - magenta) * (1 - black),
                         (1 - yellow) * (1 - black)};
}

/* Undoes CIELAB's cube root, which has a straight piece near black. */
static float lab_to_linear(float value)
{
    const float knee = 6 / 29.0f;

    return value > knee ? value * value * value : 3 * knee * knee * (value - 4 / 29.0f);
}

static float linear_to_srgb(float linear)
{
    return linear > 0.0031308f ? 1.055f * powf(linear, 1 / 2.4f) - 0.055f : 12.92f * linear;
}

struct srgb rgb_from_lab(float lightness, float a, float b)
{
    float root_y = (lightness + 16) / 116;
    float x = 0.9642f * lab_to_linear(root_y + a / 500);
    float y = lab_to_linear(root_y);
    float z = 0.8252f * lab_to_linear(root_y - b / 200);

    /* The matrix from XYZ to linear sRGB includes the Bradford adaptation from D50 to D65. */
    return (struct srgb){linear_to_srgb(3.1339f * x - 1.6169f * y - 0.4906f * z),
                         linear_to_srgb(-0.9788f * x + 1.9161f * y + 0.0335f * z),
                         linear_to_srgb(0.0719f * x - 0.2290f * y + 1.4052f * z)};
}

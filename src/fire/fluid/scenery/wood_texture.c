#include "fire/fluid/scenery/wood_texture.h"

#include <math.h>

#include "fire/fluid/grid/noise.h"

/* Long ridges of fibre, with dark furrows between them. */
static struct grain bark(uint32_t seed, float along, float around)
{
    float wavy = around + 2.5f * noise_at(seed + 3, along / 13, around / 9);
    struct plate ridge = noise_plate(seed, along / 21, wavy / 4.6f, 1);
    float fibre = noise_rough(seed + 4, along / 7, wavy / 1.5f);
    float raised = smoothstep(0, 0.22f, ridge.crack);

    return (struct grain){
        .tilt_along = 0.3f * ridge.dx,
        .tilt_around = 0.9f * ridge.dy + 0.3f * fibre,
        .lightness = lerp(0.2f, 0.8f + 0.2f * ridge.tone + 0.35f * fibre, raised),
        .ashen = 0.42f + 0.1f * ridge.tone,
    };
}

/* Charred wood shrinks into blocks. The cracks between them glow, and ash whitens their faces. */
static struct grain charcoal(uint32_t seed, float along, float around, float heat)
{
    float wavy = around + 1.6f * noise_at(seed + 3, along / 11, around / 9);
    float stagger = 7 * noise_at(seed + 5, along / 40, wavy / 5);
    struct plate block = noise_plate(seed + 7, (along + stagger) / 10, wavy / 6.2f, 0.6f);
    float speckle = noise_rough(seed + 4, along / 3.5f, wavy / 2);
    float face = smoothstep(0.01f, 0.1f + 0.1f * heat, block.crack);
    float ash = smoothstep(0, 0.7f, 0.5f * block.tone + 0.7f * speckle) * face;
    float alive = smoothstep(0, 1, noise_at(seed + 6, along / 9, wavy / 6) + 1.3f * heat + 0.1f);
    float crack_glow = alive * (0.32f + 0.22f * heat);
    float face_glow = positive_part(heat - 0.5f + 0.2f * block.tone) * (0.4f + 0.3f * speckle);

    return (struct grain){
        .tilt_along = 0.6f * block.dx,
        .tilt_around = 0.7f * block.dy + 0.2f * speckle,
        .lightness = face * (0.3f + 0.45f * ash),
        .ashen = 0.5f + 0.3f * ash,
        .glow = lerp(crack_glow, face_glow, face),
    };
}

struct grain wood_side(uint32_t seed, float along, float around, float heat)
{
    float charred = smoothstep(0.1f, 0.3f, heat);
    struct grain fresh = charred < 1 ? bark(seed, along, around) : (struct grain){0};
    struct grain burnt = charred > 0 ? charcoal(seed, along, around, heat) : (struct grain){0};

    return (struct grain){
        .tilt_along = lerp(fresh.tilt_along, burnt.tilt_along, charred),
        .tilt_around = lerp(fresh.tilt_around, burnt.tilt_around, charred),
        .lightness = lerp(fresh.lightness, burnt.lightness, charred),
        .ashen = lerp(fresh.ashen, burnt.ashen, charred),
        .glow = lerp(fresh.glow, burnt.glow, charred),
    };
}

/* Rings around a pith that is off centre, splits that run outwards from it, and a rim of bark. */
struct grain wood_end(uint32_t seed, float u, float v, float radius, float heat)
{
    float out = hypotf(u - 0.1f, v + 0.12f), angle = atan2f(v + 0.12f, u - 0.1f);
    float rough = noise_rough(seed + 8, 3 * u, 3 * v);
    float rings = sinf((out + 0.07f * rough) * radius * 1.75f);
    struct plate wedge = noise_plate(seed + 9, 0.9f * angle + 0.12f * rough, 0.5f, 0.9f);
    float whole =
        smoothstep(0.1f, 0.8f, wedge.crack * out * radius + 0.8f * smoothstep(0.5f, 1, out));
    float inside = smoothstep(0.88f, 0.78f, hypotf(u, v) + 0.08f * rough);
    float timber = (1.2f + 0.25f * rings + 0.45f * rough) * lerp(0.15f, 1, whole);

    return (struct grain){
        .lightness = lerp(0.45f, timber, inside) * (1 - 0.7f * heat),
        .ashen = 0.4f,
        .glow = 0.7f * heat * inside * (1 - whole),
    };
}

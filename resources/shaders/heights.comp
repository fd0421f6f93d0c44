#version 430
// Land::height, with Random's SplitMix64 in pairs of 32-bit words: low, then high. It never divides, since OpenGL
// allows a division of doubles to be coarse.

layout(local_size_x = 8, local_size_y = 8) in;

layout(location = 0) uniform uvec2 seeded; // The state of Random(seed).
layout(location = 1) uniform dvec4 place; // The corner's x and y, the cell, and the relief.
layout(location = 3) uniform uint side;

layout(std430, binding = 0) writeonly buffer Heights { double heights[]; };

const uvec2 kStep = uvec2(0x7F4A7C15u, 0x9E3779B9u);
const double kWord = 4294967296.0lf;

uvec2 sum(uvec2 a, uvec2 b)
{
    uint carry;
    uint low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

uvec2 product(uvec2 a, uvec2 b)
{
    uint high, low;
    umulExtended(a.x, b.x, high, low);
    return uvec2(low, high + a.x * b.y + a.y * b.x);
}

uvec2 shifted(uvec2 value, uint bits)
{
    return uvec2(value.x >> bits | value.y << (32u - bits), value.y >> bits);
}

uvec2 scramble(uvec2 value)
{
    value = product(value ^ shifted(value, 30u), uvec2(0x1CE4E5B9u, 0xBF58476Du));
    value = product(value ^ shifted(value, 27u), uvec2(0x133111EBu, 0x94D049BBu));
    return value ^ shifted(value, 31u);
}

uvec2 keyed(uvec2 state, uvec2 key)
{
    return scramble(sum(sum(state, kStep), key));
}

// In two's complement.
uvec2 wordsOf(double whole)
{
    double high = floor(whole * (1.0lf / kWord));
    return uvec2(uint(whole - high * kWord), uint(int(high)));
}

double drawn(uvec2 state)
{
    uvec2 bits = shifted(scramble(sum(state, kStep)), 11u);
    return (double(bits.y) * kWord + double(bits.x)) * (1.0lf / 4503599627370496.0lf) - 1.0lf;
}

double ease(double from, double to, double share)
{
    return from + (to - from) * share * share * (3.0lf - 2.0lf * share);
}

double layerAt(uint layer, dvec2 at, double perSize)
{
    dvec2 turn = layer % 2u == 0u ? dvec2(0.8lf, 0.6lf) : dvec2(0.96lf, -0.28lf);
    dvec2 own = dvec2(turn.x * at.x + turn.y * at.y, turn.x * at.y - turn.y * at.x) * perSize;
    dvec2 lattice = floor(own);
    dvec2 share = own - lattice;
    uvec2 state = keyed(seeded, uvec2(layer, 0u));
    uvec2 west = keyed(state, wordsOf(lattice.x));
    uvec2 east = keyed(state, wordsOf(lattice.x + 1.0lf));
    uvec2 south = wordsOf(lattice.y);
    uvec2 north = wordsOf(lattice.y + 1.0lf);
    return ease(ease(drawn(keyed(west, south)), drawn(keyed(east, south)), share.x),
        ease(drawn(keyed(west, north)), drawn(keyed(east, north)), share.x), share.y);
}

void main()
{
    uvec2 cell = gl_GlobalInvocationID.xy;
    if (cell.x >= side || cell.y >= side)
        return;
    dvec2 at = place.xy + dvec2(cell) * place.z;
    double hills = 9.0lf * layerAt(0u, at, 1.0lf / 520.0lf) + 4.0lf * layerAt(1u, at, 1.0lf / 190.0lf)
        + 1.1lf * layerAt(2u, at, 1.0lf / 60.0lf) + 0.2lf * layerAt(3u, at, 1.0lf / 17.0lf);
    double crest = max(0.0lf, 1.0lf - 5.0lf * abs(layerAt(4u, at, 1.0lf / 480.0lf)));
    double ridges = 7.0lf * crest * crest * (3.0lf - 2.0lf * crest)
        * max(0.0lf, layerAt(5u, at, 1.0lf / 400.0lf) + 0.3lf);
    heights[cell.y * side + cell.x] = place.w * (hills + ridges + 7.5lf);
}

// Draws the instances of quad.rs. Texels are fetched by their integer position, or sampled at their very centres, so
// every adapter picks the same ones and none comes from a neighbour in the atlas.

const SWAP = 1u;
const MIRROR_X = 2u;
const MIRROR_Y = 4u;
const LINEAR = 8u;
const SOLID = 16u;
const BORROWED_SHIFT = 5u;

@group(0) @binding(0) var sheet: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

struct Quad {
    @location(0) area: vec4u,
    @location(1) texels: vec4u,
    // The target's size, the tint and the flags.
    @location(2) style: vec3u,
    @location(3) start: vec4u,
    @location(4) per_column: vec4u,
    @location(5) per_row: vec4u,
}

// The vertex's place in the area, in pixels.
fn corner(quad: Quad, vertex: u32) -> vec2u {
    return vec2(vertex & 1u, vertex >> 1u) * quad.area.zw;
}

fn clip_position(quad: Quad, vertex: u32) -> vec4f {
    let size = vec2f(vec2(quad.style.x & 0xffffu, quad.style.x >> 16u));
    let place = vec2f(quad.area.xy + corner(quad, vertex)) * 2.0 / size - 1.0;
    return vec4(place.x, -place.y, 0.0, 1.0);
}

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

fn mirrored(flags: u32) -> vec2<bool> {
    return vec2(has(flags, MIRROR_X), has(flags, MIRROR_Y));
}

// With a texel to each pixel, centres fall on centres, so the rasteriser's interpolation is exact enough.
fn unscaled_texel(quad: Quad, vertex: u32) -> vec2f {
    let oriented = vec2f(quad.start.xy + corner(quad, vertex));
    let texel = select(oriented, oriented.yx, has(quad.style.z, SWAP));
    return vec2f(quad.texels.xy) + select(texel, vec2f(quad.texels.zw) - texel, mirrored(quad.style.z));
}

fn tinted(color: vec4f, tint: vec4f) -> vec4f {
    return round(color * tint * 255.0) * (1.0 / 255.0);
}

struct Plain {
    @builtin(position) position: vec4f,
    // In x and y, as a share of the sheet.
    @location(0) place: vec4f,
}

@vertex
fn plain_vertex(quad: Quad, @builtin(vertex_index) vertex: u32) -> Plain {
    let place = unscaled_texel(quad, vertex) / vec2f(textureDimensions(sheet));
    return Plain(clip_position(quad, vertex), vec4(place, 0.0, 1.0));
}

// Mesa's CPU driver has a faster rasteriser for a shader that only samples, which it knows only if the place is a
// part of a longer input.
@fragment
fn plain_fragment(@location(0) place: vec4f) -> @location(0) vec4f {
    return textureSample(sheet, nearest, place.xy);
}

struct Tinted {
    @builtin(position) position: vec4f,
    // The third part is 1 for a fill, which makes any texel white.
    @location(0) texel: vec3f,
    @location(1) @interpolate(flat, either) tint: vec4f,
}

@vertex
fn tinted_vertex(quad: Quad, @builtin(vertex_index) vertex: u32) -> Tinted {
    let texel = select(vec3(unscaled_texel(quad, vertex), 0.0), vec3f(0.5, 0.5, 1.0), has(quad.style.z, SOLID));
    return Tinted(clip_position(quad, vertex), texel, unpack4x8unorm(quad.style.y).bgra);
}

@fragment
fn tinted_fragment(in: Tinted) -> @location(0) vec4f {
    return tinted(max(textureLoad(sheet, vec2i(in.texel.xy), 0), vec4(in.texel.z)), in.tint);
}

struct Mapped {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) texels: vec4i,
    // The area's corner, the tint and the flags.
    @location(1) @interpolate(flat, either) style: vec4u,
    @location(2) @interpolate(flat, either) start: vec4u,
    @location(3) @interpolate(flat, either) per_column: vec4u,
    @location(4) @interpolate(flat, either) per_row: vec4u,
}

@vertex
fn mapped_vertex(quad: Quad, @builtin(vertex_index) vertex: u32) -> Mapped {
    let style = vec4(quad.area.xy, quad.style.yz);
    return Mapped(clip_position(quad, vertex), vec4i(quad.texels), style, quad.start, quad.per_column, quad.per_row);
}

struct Place {
    texel: vec2i,
    // In 256ths.
    fraction: vec2i,
}

// A 64-bit sum, with the fractions in 16-bit halves so that no carry is lost.
fn place(in: Mapped) -> Place {
    let pixel = vec2u(in.position.xy) - in.style.xy;
    let mask = vec2(0xffffu);
    let split = vec2(16u);
    let low = (in.start.zw & mask) + pixel.x * (in.per_column.zw & mask) + pixel.y * (in.per_row.zw & mask);
    let high = (in.start.zw >> split) + pixel.x * (in.per_column.zw >> split) + pixel.y * (in.per_row.zw >> split)
        + (low >> split);
    let texel = in.start.xy + pixel.x * in.per_column.xy + pixel.y * in.per_row.xy + (high >> split);
    return Place(bitcast<vec2i>(texel), vec2i((high & mask) >> vec2(8u)));
}

fn fetch(in: Mapped, oriented: vec2i) -> vec4f {
    let last = in.texels.zw - 1;
    let texel = clamp(select(oriented, oriented.yx, has(in.style.w, SWAP)), vec2i(0), last);
    return textureLoad(sheet, in.texels.xy + select(texel, last - texel, mirrored(in.style.w)), 0);
}

// Clear is a source that changes nothing, in every blend mode.
fn finished(in: Mapped, texel: vec2i, color: vec4f) -> vec4f {
    let flags = in.style.w;
    let size = select(in.texels.zw, in.texels.wz, has(flags, SWAP));
    let borrowed = vec4i((vec4(flags >> BORROWED_SHIFT) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u));
    let inside = all(texel >= borrowed.xy) & all(texel < size - borrowed.zw);
    let shown = select(select(vec4f(0.0), color, inside), vec4f(1.0), has(flags, SOLID));
    return tinted(shown, unpack4x8unorm(in.style.z).bgra);
}

@fragment
fn mapped_fragment(in: Mapped) -> @location(0) vec4f {
    let texel = place(in).texel;
    return finished(in, texel, fetch(in, texel));
}

// Of levels from 0 to 255, which floats hold exactly.
fn mixed(first: vec4f, second: vec4f, weight: i32) -> vec4f {
    return floor(first + (second - first) * (f32(weight) / 256.0) + 0.5);
}

fn mixed_row(in: Mapped, texel: vec2i, weight: i32) -> vec4f {
    return mixed(round(fetch(in, texel) * 255.0), round(fetch(in, texel + vec2i(1, 0)) * 255.0), weight);
}

@fragment
fn filtered_fragment(in: Mapped) -> @location(0) vec4f {
    let centre = place(in);
    let shifted = select(vec2i(0), centre.fraction - 128, has(in.style.w, LINEAR));
    let first = centre.texel + (shifted >> vec2(8u));
    let weight = shifted & vec2i(255);
    let color = mixed(mixed_row(in, first, weight.x), mixed_row(in, first + vec2i(0, 1), weight.x), weight.y);
    return finished(in, centre.texel, color * (1.0 / 255.0));
}

// For a picture that is upright and fills its area. A pixel takes in at most 64 texels each way.
@fragment
fn shrunk_fragment(in: Mapped) -> @location(0) vec4f {
    let span = vec2f(vec2(in.per_column.x, in.per_row.y)) + vec2f(vec2(in.per_column.z, in.per_row.w)) / 4294967296.0;
    let first = (floor(in.position.xy) - vec2f(in.style.xy)) * span;
    let last = first + min(span, vec2(64.0));
    var sum = vec4f(0.0);
    for (var y = floor(first.y); y < last.y; y += 1.0) {
        for (var x = floor(first.x); x < last.x; x += 1.0) {
            let share = min(vec2(x, y) + 1.0, last) - max(vec2(x, y), first);
            sum += fetch(in, vec2i(vec2(x, y))) * share.x * share.y;
        }
    }
    return sum / ((last.x - first.x) * (last.y - first.y));
}

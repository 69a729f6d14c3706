// Follows every effect's own text. The software renderer runs it too, but for `source` and `image`, which
// render/software/shading.rs repeats.

struct gw_Given {
  // Each picture's left, top, width and height in its sheet.
  source: vec4f,
  image: vec4f,
  margin: f32,
  time: f32,
  most_turns: u32,
  is_linear: u32,
  words: array<vec4u, gw_rows>,
}

@group(0) @binding(0) var gw_source: texture_2d<f32>;
@group(1) @binding(0) var gw_image: texture_2d<f32>;
@group(2) @binding(0) var<uniform> gw_given: gw_Given;

var<private> gw_turns: u32;

// Begins every turn of a loop. The first test is of constants in a loop that can be unrolled.
fn gw_is_spent() -> bool {
  gw_turns += 1u;
  return gw_turns > gw_least_turns && gw_turns > gw_given.most_turns;
}

fn gw_texel(sheet: texture_2d<f32>, rect: vec4f, texel: vec2f) -> vec4f {
  return floor(textureLoad(sheet, vec2i(rect.xy + clamp(texel, vec2f(0.0), rect.zw - 1.0)), 0) * 255.0 + 0.5);
}

fn gw_mixed(first: vec4f, second: vec4f, share: f32) -> vec4f {
  return floor(first + (second - first) * share + 0.5);
}

fn gw_sample(sheet: texture_2d<f32>, rect: vec4f, uv: vec2f) -> vec4f {
  // In 256ths of a texel, so that rounding cannot decide which side of an edge a place is on.
  let place = floor(uv * rect.zw * 256.0 + 0.5) / 256.0;
  if !(place.x >= 0.0 && place.y >= 0.0 && place.x < rect.z && place.y < rect.w) {
    return vec4f(0.0);
  }
  var color = gw_texel(sheet, rect, floor(place));
  if gw_given.is_linear != 0u {
    let first = floor(place - 0.5);
    let share = place - 0.5 - first;
    let top = gw_mixed(gw_texel(sheet, rect, first), gw_texel(sheet, rect, first + vec2f(1.0, 0.0)), share.x);
    let bottom = gw_mixed(gw_texel(sheet, rect, first + vec2f(0.0, 1.0)), gw_texel(sheet, rect, first + 1.0), share.x);
    color = gw_mixed(top, bottom, share.y);
  }
  return vec4f(color.rgb / clamp(color.a, 1.0, 255.0), color.a / 255.0);
}

fn source(uv: vec2f) -> vec4f { return gw_sample(gw_source, gw_given.source, uv); }
fn image(uv: vec2f) -> vec4f { return gw_sample(gw_image, gw_given.image, uv); }
fn source_size() -> vec2f { return gw_given.source.zw; }
fn source_margin() -> f32 { return gw_given.margin; }
fn image_size() -> vec2f { return gw_given.image.zw; }
fn time() -> f32 { return gw_given.time; }

fn gw_shade(place: vec2f) -> vec4f {
  let color = clamp(gw_effect((place - gw_given.margin) / gw_given.source.zw), vec4f(0.0), vec4f(1.0));
  return vec4f(color.rgb * color.a, color.a);
}

// One triangle that covers the target.
@vertex
fn gw_vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn gw_fragment(@builtin(position) place: vec4f) -> @location(0) vec4f {
  return gw_shade(place.xy);
}

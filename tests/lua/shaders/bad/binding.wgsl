// Its own.
@group(1) @binding(0) var<uniform> own: f32;
fn effect(uv: vec2f) -> vec4f { return vec4f(own); }

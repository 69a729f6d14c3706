// No alpha.
fn effect(uv: vec2f) -> vec3f { return vec3f(); }

fn again() { again(); }
fn effect(uv: vec2f) -> vec4f { return vec4f(); }
